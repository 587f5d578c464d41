#!/bin/sh
# An engine for the match tests: mock_engine.sh LOG BEHAVIOUR. It adds its process id and every line that it is sent to
# LOG. It speaks GTP, UCI or Botzone as it is spoken to, and its one idea on 8x8 is c1-c2/c1, or c8-c7/c8 as Black.
log=$1
behaviour=$2
echo "pid $$" >>"$log"
[ "$behaviour" = stillborn ] && echo 'no weights file' >&2 && exit 3

has_moved=
genmove() {
    case $behaviour in
        hang) sleep 1000 & echo "pid $!" >>"$log"; wait ;;
        crash) echo 'assertion failed' >&2; exit 3 ;;
        flood-lines) yes ;;
        flood-line) yes | tr -d '\n' ;;
        flood-reply) yes '= more' ;;
        flood-stderr) yes >&2 ;;
        illegal) printf '= a1-a2/a3\n\n' ;;
        gibberish) printf '= \377\033[2J\n\n' ;;
        refuse) printf '? busy\n\n' ;;
        *) printf '= %s\r\n\r\n' "$([ "$has_moved" ] && echo RESIGN || echo "$1")" ;;
    esac
    has_moved=yes
}

while read -r line; do
    echo "$line" >>"$log"
    case $line in
        name) printf 'A banner\n= Mock]\n\n' ;;
        time_* | amazons-* | list_commands) printf '? unknown command\n\n' ;;
        'genmove white') genmove C1-C2-C1 ;;
        'genmove black') genmove C8-C7-C8 ;;
        clear_board) has_moved= && printf '=\n\n' ;;
        boardsize* | play*) printf '=\n\n' ;;
        uci) printf 'id name Mock\noption name Hash type spin default 1\nuciok\n' ;;
        isready) echo readyok ;;
        go*) printf 'info depth 3 score cp -50 pv c1c2,c2c1\nbestmove c1c2,c2c1\n' ;;
        '-1 -1 -1 -1 -1 -1')
            echo '2 0 2 1 2 0'
            [ "$behaviour" = keep ] && echo '>>>BOTZONE_REQUEST_KEEP_RUNNING<<<' || exit ;;
        '2 7 2 6 2 7') echo '-1 -1 -1 -1 -1 -1' && exit ;;
        quit) exit ;;
    esac
done
