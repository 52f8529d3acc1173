#include "tests/engine/fixtures.hpp"

#include <cstdlib>
#include <fstream>
#include <stdexcept>

#include "common/record.hpp"
#include "engine/solve/solver.hpp"

namespace kono::engine::testing {
namespace {

template <class T>
T or_throw(Expected<T> result) {
  if (!result) throw std::runtime_error{result.error().message};
  return std::move(*result);
}

}  // namespace

std::shared_ptr<const TableFile> solved(Variant variant) {
  const char* const named = std::getenv("KONO_TABLES");
  const std::filesystem::path folder = named != nullptr ? named : KONO_DEFAULT_TABLES;
  if (auto file = TableFile::open(folder, variant)) return *file;
  or_throw(solve(variant, folder, {}));
  return or_throw(TableFile::open(folder, variant));
}

Bytes solved_bytes(Variant variant) {
  const auto file = solved(variant);
  return {file->mapping.bytes().begin(), file->mapping.bytes().end()};
}

void overwrite(const std::filesystem::path& path, const Bytes& bytes) {
  std::ofstream file{path, std::ios::binary};
  file.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
  if (!file.flush()) throw std::runtime_error{"cannot write " + path.string()};
}

Game game(std::string_view record) { return or_throw(read_record(record)).game; }

}  // namespace kono::engine::testing
