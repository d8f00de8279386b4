#compdef blaswatch
# Completes blaswatch in zsh. In ~/.zshrc, after compinit: source <(blaswatch completion zsh)
_blaswatch() {
  local -a lines offers
  local failed=1
  lines=("${(@f)$(${~words[1]} __complete "${(@Q)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)}")
  offers=("${(@)${(@)lines[2,-1]%$'\t'}/$'\t'/:}")
  _describe blaswatch offers && failed=0
  if [[ $lines[1] == files ]]; then
    compset -P 1 '--*='
    _files && failed=0
  fi
  return failed
}

if [[ $funcstack[1] == _blaswatch ]]; then
  _blaswatch "$@" # loaded from fpath, at the first completion
else
  compdef _blaswatch blaswatch
fi
