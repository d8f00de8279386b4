# Completes blaswatch in fish. In config.fish: blaswatch completion fish | source
function __blaswatch_complete
    set -l words (commandline --current-process --tokenize --cut-at-cursor)
    set -l typed (commandline --current-token --cut-at-cursor)
    set -l program (string replace --regex '^~' $HOME -- $words[1])
    $program __complete $words[2..] "$typed" 2>/dev/null
end

complete -c blaswatch --no-files --arguments '(__blaswatch_complete)[2..]'
complete -c blaswatch --force-files --condition 'contains files (__blaswatch_complete)[1]'
