# Completion for gpureport. Options and their choices come from its own help.
_gpureport() {
  local program=$1 current=$2 previous=$3 command=${COMP_WORDS[1]} words=
  local commands="parse explain diff fleet query validate"
  [[ " $commands " == *" $command "* ]] || command=parse

  if [[ $previous == @(-f|--format|--color|--memory) ]]; then
    words=$("$program" "$command" --help | sed -n "s/^ .*$previous\\b.* WORD *//p" | sed 's/(.*//; s/,//g')
  elif [[ $previous == --ignore ]]; then
    words="hardware software configuration performance"
  elif [[ $current == -* ]]; then
    words=$("$program" "$command" --help | grep '^  -' | grep -o -- '--[a-z-]*')
  elif ((COMP_CWORD == 1)); then
    words=$commands
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _gpureport gpureport
