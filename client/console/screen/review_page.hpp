// A finished game, move by move, with the exact value of each position and what each mistake should have been.
#pragma once

#include <functional>

#include "client/console/model/review.hpp"
#include "client/console/screen/page.hpp"

namespace kono::console {

class ReviewPage final : public Page {
 public:
  /// Opens at the mistake that matters most, or else at the end. `try_from` is given the ply at which to try other
  /// moves.
  ReviewPage(Review review, Side near, std::function<void(int)> try_from);

  void draw(Canvas& canvas) override;
  bool handle(const Key& key) override;

 private:
  /// The mistake that is about to be made in the position on show.
  [[nodiscard]] const Mistake* mistake() const;
  void draw_chart(Canvas& canvas, Box box);
  void draw_mistakes(Canvas& canvas, Box box);
  void jump(int direction);

  Review review_;
  Side near_;
  std::function<void(int)> try_from_;
  /// How many plies have been played in the position on show.
  int ply_;
};

}  // namespace kono::console
