#!/bin/bash
# The window through real ssh, to an sshd of the test's own on the loopback interface.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/window.sh
. "$XG_SOURCE/tests/support/window.sh"
# shellcheck source=tests/support/link.sh
. "$XG_SOURCE/tests/support/link.sh"

# Untrusted forwarding needs a server that asks for a cookie.
start_guarded_server() {
    need xauth mcookie
    local cookie
    cookie=$(mcookie)
    xauth -q -f server.auth add :0 . "$cookie" 2>/dev/null
    start_server 1024x768x24 -auth "$PWD/server.auth"
    export XAUTHORITY=$PWD/client.auth
    xauth -q add "$DISPLAY" . "$cookie" 2>/dev/null
}

sshd_decided() {
    grep -qs 'Server listening' sshd.log || ended "$1"
}

start_sshd() {
    need sshd ssh ssh-keygen
    # Debian's init system makes this empty folder, which an sshd run by root insists on.
    ((EUID != 0)) || mkdir -p /run/sshd
    ssh-keygen -q -t ed25519 -N '' -f host_key
    ssh-keygen -q -t ed25519 -N '' -f user_key
    cat >sshd_config <<END
ListenAddress 127.0.0.1
AddressFamily inet
HostKey $PWD/host_key
AuthorizedKeysFile $PWD/user_key.pub
AuthenticationMethods publickey
StrictModes no
UsePAM no
PidFile none
PermitUserRC no
X11Forwarding yes
X11DisplayOffset 950
SetEnv HOME=$PWD XAUTHORITY=$PWD/remote.auth
END
    for _ in {1..20}; do
        PORT=$((20000 + SRANDOM % 10000))
        background "$(command -v sshd)" -D -f sshd_config -p "$PORT" -E sshd.log
        await "sshd" sshd_decided $!
        if running $!; then
            echo "[127.0.0.1]:$PORT $(<host_key.pub)" >known_hosts
            return
        fi
    done
    fail "sshd did not start: $(<sshd.log)"
}

# start_forwarded_window TRUSTED: xglider's messages go to remote.log.
start_forwarded_window() {
    start_guarded_server
    start_sshd
    use_pure_colours
    SSH=(ssh -F none -p "$PORT" -i user_key -o IdentitiesOnly=yes -o IdentityAgent=none
        -o BatchMode=yes -o UserKnownHostsFile=known_hosts -X -o "ForwardX11Trusted=$1" 127.0.0.1)
    launch "${SSH[@]}" "cd '$PWD' && echo \$\$ >remote.pid &&
        exec '$XG_BUILD/xglider' --random 100x100 --density 0 2>remote.log"
    on_exit "end_remote $(<remote.pid)"
}

end_remote() {
    kill "$1" 2>/dev/null || return 0
    await "the remote xglider to end" grep -q . remote.log
}

work_remotely() {
    click grid
    await_state population=1
    (($(count_pixels ff0000 "$(area_of grid)") > 0))
    keys space
    await_state generation=1 population=0
    expect_equal "$(count_pixels ff0000 "$(area_of grid)")" 0

    write_glider glider.rle
    offer_selection clipboard glider.rle
    keys ctrl+v
    place_paste 5
    keys space space space space
    await_state generation=5

    keys ctrl+s ctrl+a
    type_text "$PWD/saved.rle"
    keys Return
    await "the saved file" test -s saved.rle
    expect_equal "$(cells_of saved.rle)" "$(cells_of glider.rle)"
    keys ctrl+a ctrl+c
    await "the copy" ended "$OWNER_PID"
}

test_trusted() {
    start_forwarded_window yes
    work_remotely
    take_selection clipboard copy.rle
    expect_equal "$(cells_of copy.rle)" "$(cells_of glider.rle)"
    keys ctrl+q
    await_exit 0
    expect_equal "$(<remote.log)" ""
}

test_untrusted() {
    need xdpyinfo
    start_forwarded_window no
    [[ $("${SSH[@]}" xdpyinfo) =~ number\ of\ extensions:\ +2$'\n' ]] || fail "it is trusted"
    work_remotely
    # The server forbids the answer, with errors that must not be fatal.
    timeout 0.5 xclip -o -selection clipboard || true
    keys space
    await_state generation=6

    draw_lone_cell
    kill -KILL "$WINDOW_PID"
    await "the rescue" grep -q 'work is in' remote.log
    expect_contains "$(xglider --batch "$(WINDOW_LOG=remote.log rescued_file)")" \
        "generation=6 population=6"
}

run_tests
