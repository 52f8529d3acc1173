#include "common/record_prose.hpp"

#include <algorithm>

#include "common/text.hpp"

namespace kono {
namespace {

/// `p` stands for a point and `s` for a side.
constexpr std::string_view kPositionForm = "ppppp/ppppp/ppppp/ppppp/ppppp s";

bool is_side_letter(char c) { return c == 'b' || c == 'w'; }
bool is_point_mark(char c) { return is_side_letter(c) || c == '.'; }
bool has_letter_at(std::string_view text, std::size_t at) {
  return at < text.size() && text[at] >= 'a' && text[at] <= 'z';
}

/// Folds the text, undoes a link's escapes, and drops the spaces that `parse_position` would.
std::string normalise(std::string_view prose) {
  const std::string folded = fold(prose);
  std::string text;
  for (std::string_view rest = folded; !rest.empty();) {
    const bool is_escape = rest.starts_with("%2f") || rest.starts_with("%20");
    const char c = is_escape ? (rest[2] == 'f' ? '/' : ' ') : rest.front();
    rest.remove_prefix(is_escape ? 3 : 1);
    if (c == '/' && text.ends_with(' ')) text.pop_back();
    if (c != ' ' || !(text.ends_with(' ') || text.ends_with('/'))) text += c;
  }
  return text;
}

bool has_position_at(std::string_view text, std::size_t at) {
  const auto fits = [](char c, char form) {
    return form == 'p' ? is_point_mark(c) : (form == 's' ? is_side_letter(c) : c == form);
  };
  return std::ranges::equal(text.substr(at, kPositionForm.size()), kPositionForm, fits) &&
         !has_letter_at(text, at + kPositionForm.size());
}

/// One wrong character leaves at least half of a position in one piece, so half is enough to resemble one.
std::optional<std::string> find_near_position(std::string_view text) {
  constexpr std::string_view kInDiagram = "bw./\n |12345";
  while (!text.empty()) {
    const std::string_view run = text.substr(0, text.find_first_not_of(kInDiagram));
    const auto rank_ends = std::ranges::count(run, '/') + std::ranges::count(run, '\n');
    if (rank_ends >= 2 && std::ranges::count_if(run, is_point_mark) >= kBoardSize * kBoardSize / 2 &&
        std::ranges::count_if(run, is_side_letter) >= 3 && run.find('.') != std::string_view::npos) {
      return std::string{trim(run)};
    }
    text.remove_prefix(std::min(run.size() + 1, text.size()));
  }
  return {};
}

bool has_word(std::string_view text, std::string_view word) {
  for (auto at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    if ((at == 0 || !has_letter_at(text, at - 1)) && !has_letter_at(text, at + word.size())) return true;
  }
  return false;
}

}  // namespace

Mentions mentions_in(std::string_view prose) {
  Mentions mentions;
  std::string text = normalise(prose);
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!has_position_at(text, at)) continue;
    mentions.positions.push_back(text.substr(at, kPositionForm.size()));
    text.replace(at, kPositionForm.size(), kPositionForm.size(), '_');
  }
  mentions.near_position = find_near_position(text);
  for (const Variant variant : {Variant::standard, Variant::classic}) {
    if (has_word(text, name_of(variant))) mentions.variants.push_back(variant);
  }
  return mentions;
}

}  // namespace kono
