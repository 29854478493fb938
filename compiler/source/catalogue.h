#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "runtime/base/enum_array.h"

namespace troupe {

enum class Severity : std::uint8_t { error, warning };
inline constexpr EnumNames<Severity, 2> severity_names = {{"error", "warning"}};

/// Every kind of diagnostic. Their names are public and never change.
enum class Code : std::uint8_t {
  unreadable_file,
  missing_file,
  outside_root,
  unwritten_output,
  file_name_case,
  library_fallback,
  malformed_file,
  unknown_language,
  limit_exceeded,
  bad_character,
  code_fence,
  xml_syntax,
  curly_quotes,
  bad_end_tag,
  unclosed_element,
  bare_ampersand,
  entity_declaration,
  unknown_element,
  unknown_attribute,
  missing_element,
  missing_attribute,
  duplicate_element,
  unexpected_text,
  bad_value,
  decimal_comma,
  unlikely_value,
  schema_violation,
  conflicting_values,
  unset_parameter,
  unused_define,
  bad_time,
  ambiguous_time,
  bad_mask,
  unknown_gesture,
  unknown_expression,
  unknown_target,
  unknown_voice,
  unspeakable_text,
  speech_failed,
  tags_in_plain_text,
  unknown_phone,
  recording_mismatch,
  clip_dialect,
  clip_frame_count,
  clip_content,
  unusable_rig,
  avatar_content,
  assumed_fit,
  still_lips,
  duplicate_id,
  unknown_id,
  unknown_point,
  timing_cycle,
  timing_unsettled,
  negative_start,
  overlapping_speech,
  travel_conflict,
  already_there,
  hidden_cue,
  cut_cue,
  unknown_actor,
  unknown_place,
  bad_placing,
  no_way,
  blocked_path,
  bad_touch,
  bad_handling,
  not_present,
  bad_formula,
  cut_speech,
  unseen_shot,
  facing_away,
  bml_dialect,
  unsupported_behaviour,
  dropped_behaviour,
  timing_conflict,
  empty_mask,
  unused_id,
  unused_parameter,
  bad_allowance,
  stage_direction,
  wrong_language,
  unspoken_sign,
  unknown_role,
  unknown_member,
  no_partner,
  impossible_rates,
  bad_event,
  rule_syntax,
  unknown_name,
  rule_cycle,
  unbound_variable,
  never_fires,
  norm_conflict,
  rule_loop,
  failed_action,
  type_mismatch,
  long_silence,
  unperformed_direction,
  unknown_setting,
};

inline constexpr std::size_t code_count = 100;
inline constexpr auto all_codes = all_values<Code, code_count>();

struct CodeInfo {
  std::string_view name;
  Severity severity;
  std::string_view meaning;
};

const CodeInfo& info_of(Code code);

/// In any letter case.
std::optional<Code> code_named(std::string_view name);

}  // namespace troupe
