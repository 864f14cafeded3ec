EXTRA_DIST += tests/support/window.sh
