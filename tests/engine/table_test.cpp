// The solver, its table's format, and the checks that keep a bad table from being trusted.

#include <algorithm>
#include <atomic>
#include <fstream>

#include <gmock/gmock.h>

#include "common/notation.hpp"
#include "common/replace_file.hpp"
#include "engine/solve/solver.hpp"
#include "engine/support/parallel.hpp"
#include "engine/table/verify.hpp"
#include "tests/engine/fixtures.hpp"

namespace kono::engine::testing {
namespace {

using ::testing::HasSubstr;

constexpr Census kStandardCensus{23'501'801, 89'099'568, 20'118'937, 1'056'467'694, 51};
constexpr Census kClassicCensus{16'799, 1'108'148, 366'782, 1'187'696'271, 24};

template <class T>
std::string fault_of(const Expected<T>& result) {
  return result ? "no fault" : result.error().message;
}

std::string fault_on_opening(const Bytes& bytes, Variant variant = Variant::classic) {
  const ScratchFolder folder;
  overwrite(table_path(folder.path(), variant), bytes);
  return fault_of(TableFile::open(folder.path(), variant));
}

long count_files(const ScratchFolder& folder) {
  return std::distance(std::filesystem::directory_iterator{folder.path()}, {});
}

/// A table that passes every check on opening, and calls every position a draw.
std::shared_ptr<const TableFile> all_draws(const ScratchFolder& folder) {
  const std::vector<Bytes> blocks(kBlocks, BlockCodec{}.compress(std::vector<Entry>(kBlockEntries)));
  overwrite(table_path(folder.path(), Variant::standard), assemble_table(Variant::standard, {}, blocks));
  return TableFile::open(folder.path(), Variant::standard).value();
}

TEST(Value, QuickWinsAndSlowLossesAreBetter) {
  const std::array rising{Value::loss(0), Value::loss(50), Value::draw(), Value::win(51), Value::win(0)};
  EXPECT_EQ(std::ranges::adjacent_find(rising, std::greater_equal{}), rising.end());
  EXPECT_EQ(Value::loss(6).for_mover(), Value::win(7));
  EXPECT_EQ(Value::win(0).for_mover(), Value::loss(1));
  EXPECT_EQ(Value::draw().for_mover(), Value::draw());
}

TEST(Layouts, EachHasOneNumberThatItSharesWithItsMirrorImage) {
  ASSERT_EQ(Layouts::even().size(), kRows);
  ASSERT_EQ(Layouts::odd().size(), kColumns);
  for (const Layouts* layouts : {&Layouts::even(), &Layouts::odd()}) {
    for (int number = 0; number < layouts->size(); ++number) {
      const Layout& layout = (*layouts)[number];
      ASSERT_EQ(layouts->number_of(layout), number);
      ASSERT_EQ(layouts->number_of(mirrored(layout)), number);
      ASSERT_EQ(layouts->number_of(reversed(layout)), layouts->reverse_of(number));
      ASSERT_EQ(layouts->reverse_of(layouts->reverse_of(number)), number);
    }
  }
}

TEST(Layouts, AreNumberedAsInTablesAlreadyWritten) {
  std::uint64_t fingerprint = 0;
  for (const Layouts* layouts : {&Layouts::even(), &Layouts::odd()}) {
    for (int number = 0; number < layouts->size(); ++number) {
      const auto [black, white] = (*layouts)[number];
      fingerprint = (fingerprint * 1'000'003) + (std::uint64_t{black.bits()} << 32 | white.bits());
    }
  }
  EXPECT_EQ(std::pair(kTableVersion, fingerprint), std::pair(1U, std::uint64_t{1906829555594938128U}))
      << "A new order needs a new version";
}

TEST(Threads, DoEveryTaskOnce) {
  std::vector<std::atomic<int>> calls(500);
  parallel_for(500, 4, [&](int task, int) { ++calls[task]; });
  EXPECT_EQ(std::count(calls.begin(), calls.end(), 1), 500);
}

TEST(Threads, HandAnExceptionToTheCaller) {
  const auto work = [](int task, int) {
    if (task == 20) throw std::bad_alloc{};
  };
  EXPECT_THROW(parallel_for(50, 3, work), std::bad_alloc);
}

TEST(Solver, FindsTheKnownCountsAndThatTheStartIsDrawn) {
  EXPECT_EQ(solved(Variant::standard)->header.census, kStandardCensus);
  EXPECT_EQ(solved(Variant::classic)->header.census, kClassicCensus);
  EXPECT_EQ(Table{solved(Variant::standard)}.value({}), Value::draw());
  EXPECT_EQ(Table{solved(Variant::classic)}.value({}), Value::draw());
}

TEST(Solver, FindsTheReferenceValues) {
  for (const Variant variant : {Variant::standard, Variant::classic}) {
    Table table{solved(variant)};
    std::ifstream file{std::string{KONO_TEST_DATA "/solved-"}.append(name_of(variant)).append(".tsv")};
    int checked = 0;
    for (std::string line; std::getline(file, line);) {
      if (line.starts_with('#')) continue;
      const std::size_t tab = line.find('\t');
      EXPECT_EQ(to_string(table.value(position(line.substr(0, tab)))), line.substr(tab + 1)) << line;
      ++checked;
    }
    EXPECT_GT(checked, 50);
  }
}

// The classic variant has so few wins that it is quick even under the sanitizers.
TEST(Solver, WritesTheSameFileWithAnyThreadsAndInstructions) {
  const ScratchFolder folder;
  std::uint64_t wins = 0;
  const SolveOptions options{3, Instructions::portable, [&](const Progress& ply) { wins += ply.wins; }};
  EXPECT_EQ(solve(Variant::classic, folder.path(), options).value(), kClassicCensus);
  EXPECT_EQ(wins, kClassicCensus.wins);
  EXPECT_EQ(count_files(folder), 1);
  const auto file = TableFile::open(folder.path(), Variant::classic).value();
  EXPECT_TRUE(std::ranges::equal(file->mapping.bytes(), solved_bytes(Variant::classic)));
}

TEST(Solver, NamesAFolderThatCannotBeMade) {
  const ScratchFolder folder;
  overwrite(folder.path() / "file", {});
  EXPECT_THAT(fault_of(solve(Variant::classic, folder.path() / "file" / "tables", {})), HasSubstr("file/tables"));
}

TEST(Table, FitsIn16MiB) { EXPECT_LE(solved(Variant::standard)->mapping.bytes().size(), 16U << 20); }

TEST(Table, CallsAFinishedPositionWonOrLostInNoPlies) {
  Table table{solved(Variant::standard)};
  const Position blockade = game("b1c2 a4b3 a2b1 b3a2").position();
  EXPECT_EQ(table.value(blockade), Value::loss(0));
  EXPECT_EQ(table.value(blockade.after(Move::pass())), Value::win(0));
}

TEST(Table, IsRefusedWithTheCause) {
  const Bytes good = solved_bytes(Variant::classic);
  const auto flipped = [&](std::size_t index) {
    Bytes bytes = good;
    bytes[index] ^= 2;
    return bytes;
  };
  Bytes longer = good;
  longer.push_back(0);

  EXPECT_EQ(fault_on_opening(good), "no fault");
  EXPECT_THAT(fault_on_opening({}), HasSubstr("cut short"));
  EXPECT_THAT(fault_on_opening({good.begin(), good.end() - 1}), HasSubstr("cut short"));
  EXPECT_THAT(fault_on_opening(longer), HasSubstr("longer than"));
  EXPECT_THAT(fault_on_opening(flipped(0)), HasSubstr("not a Kono table"));
  EXPECT_THAT(fault_on_opening(flipped(8)), HasSubstr("it has format 3"));
  EXPECT_THAT(fault_on_opening(flipped(12)), HasSubstr("header is damaged"));
  EXPECT_THAT(fault_on_opening(flipped(30)), HasSubstr("checksum"));
  EXPECT_THAT(fault_on_opening(flipped(good.size() / 2)), HasSubstr("checksum"));
  EXPECT_THAT(fault_on_opening(good, Variant::standard), HasSubstr("another variant"));
  EXPECT_THAT(fault_on_opening(assemble_table(Variant::classic, {}, {})), HasSubstr("number of blocks"));
  EXPECT_THAT(fault_of(TableFile::open(ScratchFolder{}.path(), Variant::classic)), HasSubstr("No such file"));
}

TEST(Table, HasAHeaderThatReadsBackAndCannotBeCutAnywhere) {
  const std::vector<Bytes> blocks{{1, 2, 3}, {}, {4}};
  const Bytes file = assemble_table(Variant::classic, kClassicCensus, blocks);
  const TableHeader header = parse_table_header(file).value();
  EXPECT_EQ(header.variant, Variant::classic);
  EXPECT_EQ(header.census, kClassicCensus);
  EXPECT_TRUE(std::ranges::equal(header.blocks, blocks, std::ranges::equal));
  for (std::size_t size = 0; size < file.size(); ++size) {
    EXPECT_FALSE(parse_table_header(Bytes{file.data(), file.data() + size})) << size;
  }
}

TEST(Table, NoticesBeingCutOrOverwrittenWhileInUse) {
  const Bytes good = solved_bytes(Variant::classic);
  for (const Bytes& damaged : {Bytes{}, Bytes(good.size(), 7)}) {
    const ScratchFolder folder;
    overwrite(table_path(folder.path(), Variant::classic), good);
    Table table{TableFile::open(folder.path(), Variant::classic).value()};
    overwrite(table_path(folder.path(), Variant::classic), damaged);
    EXPECT_THROW((void)table.value({}), TableDamaged);
  }
}

TEST(Files, WritersAtTheSameTimeLeaveOneWholeFileAndNoTemporary) {
  const ScratchFolder folder;
  const auto path = folder.path() / "file";
  overwrite(folder.path() / "kono.partial", Bytes(900'000, 99));
  parallel_for(16, 4, [&](int task, int) {
    EXPECT_EQ(fault_of(replace_file(path, std::string(50'000, static_cast<char>(task)))), "no fault");
    const auto file = MappedFile::open(path);
    ASSERT_TRUE(file);
    EXPECT_EQ(std::ranges::count(file->bytes(), file->bytes().back()), 50'000);
  });
  EXPECT_EQ(count_files(folder), 1);
}

TEST(Verify, PassesBothTablesBySample) {
  EXPECT_EQ(fault_of(verify_sample(solved(Variant::standard), 30'000, 1, 2)), "no fault");
  EXPECT_EQ(fault_of(verify_sample(solved(Variant::classic), 30'000, 1, 2)), "no fault");
}

TEST(Verify, NamesAPositionWhereAWellFormedTableIsWrong) {
  const ScratchFolder folder;
  const auto file = all_draws(folder);
  EXPECT_THAT(fault_of(verify_sample(file, 30'000, 1, 2)), HasSubstr("but its moves say win 1"));
  EXPECT_THAT(fault_of(verify_all(file, 2, [](int) {})), HasSubstr("the table says draw for"));
}

}  // namespace
}  // namespace kono::engine::testing
