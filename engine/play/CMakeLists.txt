kono_library(
  engine_play
  analysis.cpp
  bot.cpp
  choose_starts.cpp
  hint.cpp
  ladder.cpp
  match.cpp
  played_puzzle.cpp
  puzzle.cpp
  search.cpp
  sitter.cpp)
target_link_libraries(kono_engine_play PUBLIC kono::engine_table)
