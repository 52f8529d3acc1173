#include "engine/solve/solver.hpp"

#include <algorithm>
#include <new>
#include <system_error>

#include "common/replace_file.hpp"
#include "engine/support/files.hpp"
#include "engine/support/parallel.hpp"
#include "engine/table/table_format.hpp"

namespace kono::engine {
namespace {

struct Solution {
  /// Black's wins by their length and the side to move. White's are the same positions, reversed.
  std::vector<BySide<Frontier>> plies;
  Census census;
};

std::uint64_t count_layouts(const Layouts& layouts) {
  std::uint64_t count = 0;
  for (int number = 0; number < layouts.size(); ++number) count += layouts.images(number);
  return count;
}

Solution work_backwards(Variant variant, const SolveOptions& options) {
  Sweep sweep{variant, options.instructions, options.threads};
  Solution solution;
  Census& census = solution.census;

  BySide<Frontier>& finished = solution.plies.emplace_back();
  std::vector<std::uint64_t> over(options.threads);
  parallel_for(kBands, options.threads, [&](int band, int worker) {
    finished.black.bands[band] = finished.white.bands[band] = sweep.mark_finished(band);
    over[worker] += sweep.count_over(band);
  });
  for (const std::uint64_t count : over) census.over += count;

  for (;;) {
    BySide<Frontier> next;
    for (const Side turn : {Side::white, Side::black}) {
      const Frontier& last = solution.plies.back()[opponent(turn)];
      parallel_for(kBands, options.threads,
                   [&](int band, int) { next[turn].bands[band] = sweep.advance(band, turn, last); });
    }
    const Progress progress{census.longest + 1, next.black.boards(), next.white.boards()};
    if (progress.wins + progress.losses == 0) break;
    census.longest = progress.plies;
    census.wins += progress.wins;
    census.losses += progress.losses;
    solution.plies.push_back(std::move(next));
    if (options.on_progress) options.on_progress(progress);
  }
  const std::uint64_t boards = count_layouts(Layouts::even()) * count_layouts(Layouts::odd());
  census.draws = boards - census.over - census.wins - census.losses;
  return solution;
}

void fill_row(const Solution& solution, int row, std::span<Entry> entries) {
  const Layouts& odds = Layouts::odd();
  const int reverse = Layouts::even().reverse_of(row);
  std::ranges::fill(entries, Entry::none);
  for (int plies = 1; plies <= solution.census.longest; ++plies) {
    const Entry win = entry_of(Value::win(plies));
    for (const SparseWord& word : solution.plies[plies].black.row(row)) {
      word.for_each_column([&](int column) { entries[column] = win; });
    }
    const Entry loss = entry_of(Value::loss(plies));
    for (const SparseWord& word : solution.plies[plies].white.row(reverse)) {
      word.for_each_column([&](int column) { entries[odds.reverse_of(column)] = loss; });
    }
  }
}

/// The entries of all rows together would take 285 MiB, so each block is compressed as soon as it is filled.
std::vector<Bytes> compress_blocks(const Solution& solution, int threads) {
  std::vector<Bytes> blocks(kBlocks);
  std::vector<BlockCodec> codecs(threads);
  std::vector<std::vector<Entry>> buffers(threads, std::vector<Entry>(kBlockEntries));
  parallel_for(kBlocks, threads, [&](int block, int worker) {
    const std::span<Entry> entries = buffers[worker];
    for (int within = 0; within < kBlockRows; ++within) {
      fill_row(solution, (block * kBlockRows) + within, entries.subspan(within * kColumns, kColumns));
    }
    blocks[block] = codecs[worker].compress(entries);
  });
  return blocks;
}

}  // namespace

Expected<Census> solve(Variant variant, const std::filesystem::path& folder, const SolveOptions& options) try {
  if (auto made = make_writable_folder(folder); !made) return Unexpected<Fault>{made.error()};
  const Solution solution = work_backwards(variant, options);
  const Bytes file = assemble_table(variant, solution.census, compress_blocks(solution, options.threads));
  const std::filesystem::path path = table_path(folder, variant);
  // An installed table is read by users other than the one who solved it.
  const auto written = replace_file(path, {reinterpret_cast<const char*>(file.data()), file.size()}, Readers::anyone);
  if (!written) return fault("cannot write " + path.string() + ": " + written.error().message);
  return solution.census;
} catch (const std::bad_alloc&) {
  return fault("there is not enough memory to solve the game");
} catch (const std::system_error& error) {
  return fault("cannot start the solver's threads: " + error.code().message());
}

}  // namespace kono::engine
