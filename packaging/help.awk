# Reads the transcript that `describe` makes. For the script that follows, it leaves:
#   version, commands[1..command_count], and by command: summary, usage, words and entry_count
#   by command and entry, each a flag or an operand: names, type, notes and meaning
# The program's own flags are those of the command "troupe".

$1 == "@version" { version = $3; next }
$1 == "@words" { name = $2; sub(/^@words [a-z]+ /, ""); words[name] = $0; next }
$1 == "@help" {
  command = $2
  if (command != "troupe") commands[++command_count] = command
  getline summary[command]
  section = ""
  next
}
$1 == "Usage:" { usage[command] = substr($0, 8); next }
/^[A-Z].*:$/ { section = $0; next }
section == "Subcommands:" { next }

# An entry's meaning begins in column 31, or on the next line where the flag reaches that far.
/^  [^ ]/ {
  entry = command SUBSEP (++entry_count[command])
  first_line = $0
  read_entry(substr($0, 1, 30), substr($0, 31))
}
/^   / { read_entry(first_line, substr($0, 31)) }

function read_entry(text, help,    parts, count, i) {
  meaning[entry] = help
  type[entry] = notes[entry] = ""
  count = split(text, parts, " ")
  names[entry] = parts[1]
  for (i = 2; i <= count; ++i) {
    if (parts[i] == "..." || parts[i] == "TEXT" && !is_flag(entry)) continue
    if (i == 2 && parts[i] !~ /^(REQUIRED|Needs:|Excludes:)$/) type[entry] = parts[i]
    else notes[entry] = notes[entry] (notes[entry] == "" ? "" : " ") tolower(parts[i])
  }
}

function is_flag(entry) { return names[entry] ~ /^-/ }

# What follows a flag: "nothing", one of its "choices", a "folder", a "file" or other "text".
function value_kind(entry) {
  if (type[entry] == "") return "nothing"
  if (type[entry] ~ /^[a-z0-9_-]+(\|[a-z0-9_-]+)+$/) return "choices"
  if (type[entry] == "DIR") return "folder"
  return type[entry] ~ /^(F|FILE|OUT|PATH|[A-Z]+\.[a-z]+)$/ ? "file" : "text"
}

function takes_files(command,    i) {
  for (i = 1; i <= entry_count[command]; ++i) if (!is_flag(command SUBSEP i)) return !(command in words)
  return 0
}

# Unlike gsub, this gives no character of `to` a special meaning.
function replaced(text, from, to,    at, done) {
  while ((at = index(text, from)) > 0) {
    done = done substr(text, 1, at - 1) to
    text = substr(text, at + length(from))
  }
  return done text
}
