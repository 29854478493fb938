#include "player/export/piece_set.h"

#include <fmt/core.h>
#include <algorithm>
#include <map>

#include "runtime/base/text.h"

namespace troupe {
namespace {

/// All that the pieces of one whole have in common, with causes before their effects.
std::vector<PieceSetting> common_ground(const PieceLabel& label) {
  std::vector<PieceSetting> all = {{"kind", std::string(piece_kind_names[label.kind])},
                                   {"number of shards", std::to_string(label.shard.count)}};
  all.insert(all.end(), label.settings.begin(), label.settings.end());
  all.push_back(
      {"length", fmt::format("{} at {} with {}", label.total, label.rate.per_second(), label.samples)});
  return all;
}

/// The first piece of those that most agree with, so that a message blames the odd one.
const Piece& most_typical(const std::vector<Piece>& pieces) {
  std::map<std::string, int> votes;
  std::vector<const int*> votes_for;
  for (const Piece& piece : pieces) {
    std::string values;
    for (const PieceSetting& setting : common_ground(piece.label)) values += setting.value + '\n';
    votes_for.push_back(&++votes[values]);
  }
  const auto most = std::ranges::max_element(votes_for, {}, [](const int* count) { return *count; });
  return pieces[static_cast<std::size_t>(most - votes_for.begin())];
}

Result<> check_alike(const std::vector<Piece>& pieces) {
  const Piece& typical = most_typical(pieces);
  const std::vector<PieceSetting> expected = common_ground(typical.label);
  for (const Piece& piece : pieces) {
    const std::vector<PieceSetting> found = common_ground(piece.label);
    if (found == expected) continue;
    const auto [own, other] = std::ranges::mismatch(found, expected);
    if (own == found.end() || other == expected.end() || own->name != other->name)
      return piece_error(piece.path, fmt::format("its label is unlike that of '{}'", typical.path.string()));
    return piece_error(piece.path,
                       fmt::format("its {} is {}, but that of '{}' is {}", excerpt(own->name),
                                   excerpt(own->value), typical.path.string(), excerpt(other->value)));
  }
  return {};
}

/// The pieces are in order, and agree on their count.
Result<> check_complete(const std::vector<Piece>& pieces) {
  const std::int64_t count = pieces.front().label.shard.count;
  std::vector<std::string> gaps;
  std::int64_t reached = 0;
  const auto note_gap_before = [&](std::int64_t number) {
    if (number == reached + 2) gaps.push_back(std::to_string(reached + 1));
    if (number > reached + 2) gaps.push_back(fmt::format("{}-{}", reached + 1, number - 1));
    reached = number;
  };
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    if (pieces[i].label.shard.number == reached) {
      return piece_error(pieces[i].path, fmt::format("piece {} of {} is given twice, also as '{}'", reached,
                                                     count, pieces[i - 1].path.string()));
    }
    note_gap_before(pieces[i].label.shard.number);
  }
  note_gap_before(count + 1);
  if (gaps.empty()) return {};
  const bool is_one = count - std::ssize(pieces) == 1;
  return Error{fmt::format("{} {} of {} {} missing", is_one ? "piece" : "pieces", list_words(gaps, "and"),
                           count, is_one ? "is" : "are")};
}

}  // namespace

Result<std::vector<Piece>> gather_pieces(const std::vector<Path>& paths, std::string_view version) {
  if (paths.empty() || std::ssize(paths) > most_shards)
    return usage_error(fmt::format("join takes from 1 to the limit of {} pieces", most_shards));
  std::vector<Piece> pieces;
  for (const Path& path : paths) {
    Result<Piece> piece = open_piece(path);
    if (!piece) return piece.error();
    if (piece->label.version != version) {
      return piece_error(path, fmt::format("it was made by version {} of Troupe, and this is {}",
                                           excerpt(piece->label.version), version));
    }
    pieces.push_back(std::move(*piece));
  }
  std::ranges::stable_sort(pieces, {}, [](const Piece& piece) { return piece.label.shard.number; });
  if (const Result<> alike = check_alike(pieces); !alike) return alike.error();
  if (const Result<> complete = check_complete(pieces); !complete) return complete.error();
  return pieces;
}

}  // namespace troupe
