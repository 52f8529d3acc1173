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
          long_chat, empty_chat, binary_message, chunked_body, bad_deadline, bad_terms, empty_name, bad_duration,
          unknown_field, wrong_method,
          // Players.
          same_player, shared_game, many_devices, no_hello, said_hello, many_connections, no_player, no_device,
          link_unopened, long_history,
          // Rooms and their games.
          no_room, watching, not_started, not_over, no_offer, no_second_chance, no_opponent, no_takeback, late_abort,
          no_draw_claim, no_win_claim, no_hint, seat_owned, borrowed_seat, other_seat, no_seat_links, seat_free,
          opponent_online, many_seat_links, no_challenge,
          // Chat, storage and notices.
          chat_off, no_line, fast_chat, storage_spent, disk_full, notices_off, bad_endpoint, not_subscribed,
          // Clubs.
          many_clubs, not_organiser, was_removed, member_online, not_member, no_member, own_challenge, many_challenges,
          no_event, event_running, own_place, no_claim, claim_waiting, place_moved, shared_event, many_entries);

}  // namespace kono
