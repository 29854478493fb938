# Types a line and Tab at a real zsh, and prints the line as it then stands.
# Usage: zsh completing.zsh FOLDER_OF_COMPLETIONS LINE
zmodload zsh/zpty
export completions=$1
zpty shell TERM=dumb zsh -f -i
zpty -w shell 'fpath=($completions $fpath); autoload compinit; compinit -u -D; bindkey -e'
zpty -w shell 'tell() { print -r -- $BUFFER >line.txt; exit }; zle -N tell; bindkey ^G tell; print $((6 * 7))ready'
zpty -r shell shown '*42ready*'
zpty -w -n shell $2$'\t\C-g'
while zpty -r shell shown; do :; done
cat line.txt
