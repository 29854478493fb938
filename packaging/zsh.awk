# Completion for zsh, from what help.awk has read.

function quoted(text) { return "'" replaced(text, "'", "'\\''") "'" }

function escaped(text) { return replaced(replaced(replaced(text, "[", "\\["), "]", "\\]"), ":", "\\:") }

function value_of(entry,    kind, action) {
  kind = value_kind(entry)
  if (kind == "nothing") return ""
  action = kind == "file" ? "_files" : kind == "folder" ? "_files -/" : " "
  if (kind == "choices") action = "(" replaced(type[entry], "|", " ") ")"
  return ":" escaped(type[entry]) ":" action
}

function print_flags(command,    i, entry, spellings, count, s, joint) {
  for (i = 1; i <= entry_count[command]; ++i) {
    entry = command SUBSEP i
    count = is_flag(entry) ? split(names[entry], spellings, ",") : 0
    for (s = 1; s <= count; ++s) {
      joint = type[entry] == "" ? "" : spellings[s] ~ /^--/ ? "=" : "+"
      printf " \\\n    %s", quoted("*" spellings[s] joint "[" escaped(meaning[entry]) "]" value_of(entry))
    }
  }
}

END {
  print "#compdef troupe\n\nif ((CURRENT == 2)); then\n  local -a commands=("
  for (c = 1; c <= command_count; ++c) print "    " quoted(commands[c] ":" summary[commands[c]])
  printf "  )\n  _arguments '1:command:{_describe command commands}'"
  print_flags("troupe")
  print "\n  return\nfi\n\nshift words\n((CURRENT--))\ncase $words[1] in"
  for (c = 1; c <= command_count; ++c) {
    command = commands[c]
    printf "  %s) _arguments", command
    if (takes_files(command)) printf " '*:file:_files'"
    if (command in words) printf " '*:name:(%s)'", words[command]
    print_flags(command)
    print " ;;"
  }
  print "esac"
}
