// Asks for the password, on a server that has one.
import { useState } from "preact/hooks";
import { logIn, type Failure } from "../net/api";
import { t } from "../text";
import { Form } from "../ui/Fields";
import { Problem } from "../ui/Problem";
import { useTabTitle } from "./tab";

export function Login() {
  const [password, setPassword] = useState("");
  const [failure, setFailure] = useState<Failure>();
  useTabTitle(t().friendsOnly);

  async function submit() {
    const answer = await logIn(password);
    if (answer.failure) setFailure(answer.failure);
    else location.reload();
  }

  return (
    <Form class="card sheet" onSubmit={() => void submit()}>
      <h1>{t().friendsOnly}</h1>
      <p class="muted">{t().askForPassword}</p>
      <label class="field">
        <span>{t().password}</span>
        <input
          type="password"
          autocomplete="current-password"
          required
          value={password}
          onInput={(event) => setPassword(event.currentTarget.value)}
        />
      </label>
      <Problem failure={failure} />
      <button class="button primary">{t().enter}</button>
    </Form>
  );
}
