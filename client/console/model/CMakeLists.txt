kono_library(console_model action.cpp club.cpp club_listings.cpp ladder.cpp narration.cpp review.cpp room.cpp)
target_link_libraries(kono_console_model PUBLIC kono::console_text kono::proto)
