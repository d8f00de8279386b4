# Completes blaswatch in bash. In ~/.bashrc: source <(blaswatch completion bash)
_blaswatch() {
  local words word kind
  # Not COMP_WORDS, which is also split at = and :, as in --lib=cuda:13.0.
  read -r -a words <<<"${COMP_LINE:0:COMP_POINT}."
  words[-1]=${words[-1]%.}
  COMPREPLY=()
  {
    read -r kind
    while read -r word _; do
      COMPREPLY+=("${word#"${words[-1]%"$2"}"}") # bash replaces only $2, the word's last part
    done
  } < <("${1/#\~/$HOME}" __complete "${words[@]:1}" 2>/dev/null)
  if [[ $kind == files && ${#COMPREPLY[@]} == 0 ]]; then
    compopt -o default
  elif [[ $kind == files ]]; then
    compopt -o filenames
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$2")
  fi
}
complete -F _blaswatch blaswatch
