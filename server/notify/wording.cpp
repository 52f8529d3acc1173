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

/// {0} is the opponent or the winner, and {1} the time left.
Phrase phrase_for(Occasion occasion) {
  switch (occasion) {
    case Occasion::challenge: return {"{0} challenges you to a game.", "{0} 님이 대국을 신청했습니다."};
    case Occasion::joined: return {"{0} has joined your game.", "{0} 님이 대국에 들어왔습니다."};
    case Occasion::joined_and_turn:
      return {"{0} has joined your game. It is your turn.", "{0} 님이 대국에 들어왔습니다. 둘 차례입니다."};
    case Occasion::turn: return {"It is your turn against {0}.", "{0} 님과의 대국에서 둘 차례입니다."};
    case Occasion::deadline:
      return {"You have about {1} left to move against {0}.", "{0} 님과의 대국에서 둘 시간이 약 {1} 남았습니다."};
    case Occasion::won: return {"You won against {0}.", "{0} 님과의 대국에서 이겼습니다."};
    case Occasion::lost: return {"You lost against {0}.", "{0} 님과의 대국에서 졌습니다."};
    case Occasion::drawn: return {"Your game with {0} is a draw.", "{0} 님과의 대국은 무승부입니다."};
    case Occasion::aborted: return {"Your game with {0} was aborted.", "{0} 님과의 대국이 취소되었습니다."};
    case Occasion::paired: return {"You have a new game against {0}.", "{0} 님과의 새 대국이 시작되었습니다."};
    case Occasion::paired_and_turn:
      return {"You have a new game against {0}. It is your turn.",
              "{0} 님과의 새 대국이 시작되었습니다. 둘 차례입니다."};
    case Occasion::missed_first_move:
      return {
          "Your game with {0} was aborted, as you did not make your first move. In a league, join again on the club's "
          "page.",
          "첫 수를 두지 않아 {0} 님과의 대국이 취소되었습니다. 리그라면 클럽 페이지에서 다시 참가하세요."};
    case Occasion::league_won: return {"Your league has been won by {0}.", "{0} 님이 리그에서 우승했습니다."};
    case Occasion::draw_offer: return {"{0} offers a draw.", "{0} 님이 무승부를 제안했습니다."};
    case Occasion::takeback_offer: return {"{0} asks to take a move back.", "{0} 님이 무르기를 요청했습니다."};
    case Occasion::rematch_offer: return {"{0} offers a rematch.", "{0} 님이 재대국을 제안했습니다."};
    case Occasion::test: break;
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

std::string word(Occasion occasion, Language language, std::string_view opponent, core::Millis left) {
  return phrase_for(occasion).fill(language, opponent, word_span(left, language));
}

}  // namespace kono::notify
