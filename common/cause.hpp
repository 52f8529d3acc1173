// Why a position, a move, a record or a request was refused, so that a client can say so in its own language.
// `Cause` in proto/schema.json lists the values that come with each.
#pragma once

#include "common/enum.hpp"

namespace kono {

KONO_ENUM(Cause,
          // A position.
          rank_count, rank_letters, rank_length, side_to_move, piece_count, piece_colours, both_won, already_won,
          // A move.
          not_a_move, game_over, needless_pass, no_piece, not_your_piece, not_diagonal, point_taken,
          // A record.
          record_too_large, no_moves, open_tag, repeated_tag, open_comment, open_side_line, unknown_variant,
          position_tag, record_move, stray_words, late_start, several_games, unknown_result, results_differ, not_utf8,
          second_game, game_number, stray_position, stray_variant,
          // A request.
          not_json, too_deep, unknown_type, missing_field, bad_field, bad_parameter, bad_key, bad_clock, long_name,
          long_chat, empty_chat, binary_message, chunked_body, bad_deadline, bad_terms, empty_name,
          // Players and clubs.
          same_player, shared_game, many_devices, many_clubs, not_organiser, was_removed, member_online, chat_off);

}  // namespace kono
