// A finished game, move by move, with the exact value of each position and what each mistake should have been.
#pragma once

#include "client/console/model/review.hpp"
#include "client/console/screen/page.hpp"

namespace kono::console {

class ReviewPage final : public Page {
 public:
  /// Opens at the first mistake, or else at the end.
  ReviewPage(Review review, Side near);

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
  /// How many plies have been played in the position on show.
  int ply_;
};

}  // namespace kono::console
