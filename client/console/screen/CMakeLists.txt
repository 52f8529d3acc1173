kono_library(
  console_screen
  board_view.cpp
  club_page.cpp
  command_line.cpp
  dialogs.cpp
  exercise_page.cpp
  game_page.cpp
  key_filter.cpp
  menus.cpp
  move_picker.cpp
  page.cpp
  panel.cpp
  review_page.cpp
  screen_mode.cpp)
target_link_libraries(kono_console_screen PUBLIC kono::console_commands kono::console_terminal)
