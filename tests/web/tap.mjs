// Sits on a tab's WebSockets, between the real page and the real server.

export const lose = () => undefined;

/**
 * The result's `outgoing` and `incoming` may be replaced at any time. Each gets a message and a
 * function that passes one on, so it can delay, change or lose it.
 */
export async function tapWebSockets({ page }) {
  const passOn = (message, deliver) => deliver(message);
  const cuts = [];
  const tap = {
    outgoing: passOn,
    incoming: passOn,
    /** Sees what the server sends, before `incoming` does. */
    onServerMessage: () => undefined,
    mend: () => Object.assign(tap, { outgoing: passOn, incoming: passOn }),
    /** Ends every socket at both ends. */
    cut: () => Promise.all(cuts.splice(0).map((cut) => cut())),
  };
  await page.routeWebSocket(/\/ws/, (browser) => {
    const server = browser.connectToServer();
    let open = true;
    const to = (end) => (message) => open && end.send(JSON.stringify(message));
    browser.onMessage((text) => tap.outgoing(JSON.parse(text), to(server)));
    server.onMessage((text) => {
      tap.onServerMessage(JSON.parse(text));
      tap.incoming(JSON.parse(text), to(browser));
    });
    cuts.push(() => {
      open = false;
      return Promise.all([server.close(), browser.close()]);
    });
  });
  return tap;
}
