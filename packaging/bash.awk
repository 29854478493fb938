# Completion for bash, from what help.awk has read.

function print_command(command,    i, entry, flags, kind) {
  print "    " command ")\n      case $previous in"
  for (i = 1; i <= entry_count[command]; ++i) {
    entry = command SUBSEP i
    if (!is_flag(entry)) continue
    flags = flags " " replaced(names[entry], ",", " ")
    kind = value_kind(entry)
    if (kind == "nothing") continue
    printf "        %s) ", replaced(names[entry], ",", "|")
    print (kind == "choices" ? "words='" replaced(type[entry], "|", " ") "'" : "paths=" kind) " ;;"
  }
  printf "        *) if [[ $current == -* ]]; then words='%s'; else ", substr(flags, 2)
  print (takes_files(command) ? "paths=file" : "words='" words[command] "'") "; fi ;;\n      esac ;;"
}

END {
  for (c = 1; c <= command_count; ++c) first = first " " commands[c]
  for (e = 1; e <= entry_count["troupe"]; ++e) first = first " " replaced(names["troupe", e], ",", " ")
  print "_troupe() {"
  print "  local current=$2 previous=$3 words='' paths=''"
  print "  # Bash divides --flag=value into three words."
  print "  [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}"
  print "  if ((COMP_CWORD == 1)); then\n    words='" substr(first, 2) "'\n  else case ${COMP_WORDS[1]} in"
  for (c = 1; c <= command_count; ++c) print_command(commands[c])
  print "  esac; fi"
  print "  case $paths in"
  print "    file) COMPREPLY=(); compopt -o default 2>/dev/null ;;"
  print "    folder) COMPREPLY=(); compopt -o dirnames 2>/dev/null ;;"
  print "    *) mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$current\") ;;"
  print "  esac\n  return 0\n}\ncomplete -F _troupe troupe"
}
