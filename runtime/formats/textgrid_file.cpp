#include <fmt/core.h>
#include <algorithm>

#include "runtime/base/text.h"
#include "runtime/formats/label_rows.h"
#include "runtime/formats/praat_symbols.h"
#include "runtime/formats/praat_values.h"
#include "runtime/formats/timing_file.h"

namespace troupe {
namespace {

struct LabelTier {
  std::string name;
  std::vector<LabelRow> rows;  ///< None for a tier of points.
};

Result<LabelTier> read_tier(PraatValues& values) {
  const std::string kind = values.text("the class of a tier");
  const bool has_intervals = lower_case(kind) == "intervaltier";
  if (!has_intervals && lower_case(kind) != "texttier")
    values.fail(fmt::format("a tier is an IntervalTier or a TextTier, and not '{}'", excerpt(kind)));
  LabelTier tier{lower_case(values.text("the name of the tier"))};
  values.number("the start of the tier");
  values.number("the end of the tier");
  const std::size_t count = values.count("the size of the tier");
  for (std::size_t i = 0; i < count && values.status(); ++i) {
    LabelRow row{.start = values.number(has_intervals ? "the start of an interval" : "the time of a point")};
    if (has_intervals) row.end = values.number("the end of an interval");
    row.name = without_trigraphs(values.text("a label in quotation marks"));
    row.line = values.line();
    if (!has_intervals) continue;
    if (const Result<> added = add_label_row(tier.rows, std::move(row)); !added) return added.error();
  }
  if (!values.status()) return values.status().error();
  return tier;
}

Result<std::vector<LabelTier>> read_tiers(std::string_view text, TypedNumbers& numbers) {
  if (text.starts_with("ooBinaryFile"))
    return Error{"this TextGrid is in Praat's binary form; save it as a text file"};
  PraatValues values(text, numbers);
  if (!lower_case(values.text("")).starts_with("ootextfile") || lower_case(values.text("")) != "textgrid")
    return error_at(1, R"(a TextGrid begins with File type = "ooTextFile" and Object class = "TextGrid")");
  values.number("the start of the grid");
  values.number("the end of the grid");
  const std::size_t count = values.count("the number of tiers");
  std::vector<LabelTier> tiers;
  while (tiers.size() < count) {
    Result<LabelTier> tier = read_tier(values);
    if (!tier) return tier.error();
    tiers.push_back(std::move(*tier));
  }
  if (!values.at_end()) values.fail("there is more here than the sizes above declare");
  if (!values.status()) return values.status().error();
  std::erase_if(tiers, [](const LabelTier& tier) { return usual_row_length(tier.rows) == 0; });
  return tiers;
}

/// The first whose name holds one of `parts`.
const LabelTier* tier_named(std::span<const LabelTier> tiers, std::initializer_list<std::string_view> parts) {
  const auto found = std::ranges::find_if(tiers, [&](const LabelTier& tier) {
    return std::ranges::any_of(parts, [&](auto part) { return tier.name.find(part) != std::string::npos; });
  });
  return found != tiers.end() ? &*found : nullptr;
}

Result<> read_tier_labels(const LabelTier* tier, std::vector<Label>& labels, Time& length) {
  if (tier == nullptr) return {};
  Result<std::vector<Label>> read = labels_of_rows(tier->rows, 1, length);
  if (!read) return read.error();
  labels = std::move(*read);
  return {};
}

}  // namespace

Result<SpeechLabels> read_textgrid(std::string_view text, TypedNumbers& numbers) {
  constexpr double longest_usual_phone = 4;
  const Result<std::vector<LabelTier>> tiers = read_tiers(text, numbers);
  if (!tiers) return tiers.error();
  // MAUS calls its tiers MAU and ORT-MAU, and has others whose names end in MAU.
  const auto maus = std::ranges::find(*tiers, "mau", &LabelTier::name);
  const LabelTier* phones = maus != tiers->end() ? &*maus : tier_named(*tiers, {"phon", "segment"});
  const LabelTier* words = tier_named(*tiers, {"word", "wort", "wört", "ort-", "mots", "token"});
  if (phones != nullptr && usual_row_length(phones->rows) > longest_usual_phone) {
    return error_at(phones->rows.front().line,
                    fmt::format("a usual phone here lasts {:g}s; a TextGrid's times must be in seconds",
                                usual_row_length(phones->rows)));
  }
  SpeechLabels labels;
  Result<> read = read_tier_labels(phones, labels.phones, labels.length);
  if (read) read = read_tier_labels(words, labels.words, labels.length);
  if (read && phones == nullptr && words == nullptr && !tiers->empty()) {
    const auto finest =
        std::ranges::max_element(*tiers, {}, [](const LabelTier& tier) { return tier.rows.size(); });
    read = read_tier_labels(&*finest, labels.phones, labels.length);
    if (are_words(labels.phones)) labels.words.swap(labels.phones);
  }
  if (!read) return read.error();
  if (labels.phones.empty() && labels.words.empty())
    return Error{"the TextGrid has no labelled intervals; it needs a tier of phones or of words"};
  return labels;
}

}  // namespace troupe
