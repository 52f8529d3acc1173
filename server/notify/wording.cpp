#include "server/notify/wording.hpp"

#include <chrono>

#include <fmt/format.h>

namespace kono::notify {
namespace {

struct Phrase {
  std::string_view en;
  std::string_view ko;

  [[nodiscard]] std::string fill(Language language, const auto&... values) const {
    return fmt::format(fmt::runtime(language == Language::ko ? ko : en), values...);
  }
};

/// {0} is the opponent, and {1} the time left.
Phrase phrase_for(News news) {
  switch (news) {
    case News::challenge: return {"{0} challenges you to a game.", "{0} 님이 대국을 신청했습니다."};
    case News::joined: return {"{0} has joined your game.", "{0} 님이 대국에 들어왔습니다."};
    case News::joined_and_turn:
      return {"{0} has joined your game. It is your turn.", "{0} 님이 대국에 들어왔습니다. 둘 차례입니다."};
    case News::turn: return {"It is your turn against {0}.", "{0} 님과의 대국에서 둘 차례입니다."};
    case News::deadline:
      return {"You have about {1} left to move against {0}.", "{0} 님과의 대국에서 둘 시간이 약 {1} 남았습니다."};
    case News::won: return {"You won against {0}.", "{0} 님과의 대국에서 이겼습니다."};
    case News::lost: return {"You lost against {0}.", "{0} 님과의 대국에서 졌습니다."};
    case News::drawn: return {"Your game with {0} is a draw.", "{0} 님과의 대국은 무승부입니다."};
    case News::aborted: return {"Your game with {0} was aborted.", "{0} 님과의 대국이 취소되었습니다."};
    case News::test: break;
  }
  return {"This is a test. Notifications work.", "시험 알림입니다. 알림이 잘 옵니다."};
}

std::string word_span(core::Millis span, Language language) {
  const auto hours = std::chrono::round<std::chrono::hours>(span).count();
  const auto minutes = std::chrono::round<std::chrono::minutes>(span).count();
  if (hours > 1) return Phrase{"{} hours", "{}시간"}.fill(language, hours);
  if (minutes > 1) return Phrase{"{} minutes", "{}분"}.fill(language, minutes);
  return Phrase{"a minute", "1분"}.fill(language);
}

}  // namespace

std::string word(News news, Language language, std::string_view opponent, core::Millis left) {
  return phrase_for(news).fill(language, opponent, word_span(left, language));
}

}  // namespace kono::notify
