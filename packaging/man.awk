# The man page, from what help.awk has read. Flags that most commands have alike are given once.

function roff(text) { return replaced(replaced(replaced(text, "\\", "\\e"), "-", "\\-"), "'", "\\(aq") }

function entry_text(entry,    heading) {
  heading = is_flag(entry) ? "\\fB" roff(replaced(names[entry], ",", ", ")) "\\fR" : "\\fI" names[entry] "\\fR"
  if (type[entry] != "") heading = heading " \\fI" roff(type[entry]) "\\fR"
  return ".TP\n" heading "\n\\&" roff(meaning[entry] (notes[entry] == "" ? "" : " (" notes[entry] ")"))
}

function print_command(command,    i, entry, text, common) {
  print ".SS \"" roff(usage[command]) "\"\n" roff(summary[command]) "."
  for (i = 1; i <= entry_count[command]; ++i) {
    entry = command SUBSEP i
    text = entry_text(entry)
    if (!is_flag(entry) || 2 * uses[text] <= command_count) {
      print text
    } else {
      common = common (common == "" ? "" : ", ") "\\%\\fB" roff(replaced(names[entry], ",", ", ")) "\\fR"
      if (!(text in listed)) common_flags = common_flags "\n" text
      listed[text] = 1
    }
  }
  if (common != "") print ".PP\nCommon options: " common "."
}

END {
  for (c = 1; c <= command_count; ++c)
    for (e = 1; e <= entry_count[commands[c]]; ++e) ++uses[entry_text(commands[c] SUBSEP e)]
  print ".TH TROUPE 1 \"\" \"Troupe " version "\" \"User Commands\"\n.nh\n.ad l"
  print ".SH NAME\ntroupe \\- compile and perform scripts for virtual actors"
  print ".SH SYNOPSIS\n.B " roff(usage["troupe"]) "\n.SH DESCRIPTION\n" roff(summary["troupe"])
  for (e = 1; e <= entry_count["troupe"]; ++e) print entry_text("troupe" SUBSEP e)
  print ".SH COMMANDS"
  for (c = 1; c <= command_count; ++c) print_command(commands[c])
  print ".SH \"COMMON OPTIONS\"" common_flags
  while ((getline line < (here "/closing.man")) > 0) print line
}
