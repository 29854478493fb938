# Completion for fish, from what help.awk has read.

function quoted(text) { return "'" replaced(replaced(text, "\\", "\\\\"), "'", "\\'") "'" }

function value_of(entry,    kind) {
  kind = value_kind(entry)
  if (kind == "choices") return " -x -a '" replaced(type[entry], "|", " ") "'"
  if (kind == "folder") return " -x -a '(__fish_complete_directories)'"
  return kind == "file" ? " -r -F" : kind == "text" ? " -x" : ""
}

function print_flags(command, start,    i, entry, spellings) {
  for (i = 1; i <= entry_count[command]; ++i) {
    entry = command SUBSEP i
    if (!is_flag(entry)) continue
    spellings = replaced(replaced(replaced("," names[entry], ",--", " +"), ",-", " -s "), " +", " -l ")
    print start spellings value_of(entry) " -d " quoted(meaning[entry])
  }
}

END {
  first = "complete -c troupe -n __fish_use_subcommand"
  print_flags("troupe", first)
  for (c = 1; c <= command_count; ++c) {
    command = commands[c]
    within = "complete -c troupe -n '__fish_seen_subcommand_from " command "'"
    print first " -f -a " command " -d " quoted(summary[command])
    if (!takes_files(command)) print within " -f -a '" words[command] "'"
    print_flags(command, within)
  }
}
