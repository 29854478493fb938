#pragma once

#include "runtime/formats/typed_values.h"
#include "runtime/json/json_view.h"
#include "runtime/speech/labels.h"

/// The timing files that are JSON. Each service's libraries spell one field in several ways, so every key is
/// in lower case here, with no underscores and no `priv`: `AudioOffset` and `audio_offset` are `audiooffset`.
namespace troupe {

/// The line on which an object of such a file opens.
int line_of_record(const JsonView& record);

/// The first of these members that it has, or else the lack of one.
JsonView member_among(const JsonView& record, std::initializer_list<std::string_view> keys);

/// A number, which some tools write as text. Nothing where it is absent, or is no number.
std::optional<double> number_in(const JsonView& record, std::string_view key, TypedNumbers& numbers);

/// Each is given the file's outermost objects: its one, those of its list, or one for each of its lines. It
/// gives nothing where the file is of another kind.
using JsonTimings = std::optional<Result<SpeechLabels>>;
JsonTimings read_rhubarb_json(std::span<const JsonView> records, TypedNumbers& numbers);
JsonTimings read_polly_marks(std::span<const JsonView> records, TypedNumbers& numbers);
JsonTimings read_azure_events(std::span<const JsonView> records, TypedNumbers& numbers);
JsonTimings read_character_alignment(std::span<const JsonView> records, TypedNumbers& numbers);
JsonTimings read_transcription(std::span<const JsonView> records, TypedNumbers& numbers);

}  // namespace troupe
