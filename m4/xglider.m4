dnl XG_WARNINGS(FLAGS): set WARNING_CFLAGS to those of FLAGS that the compiler knows.
AC_DEFUN([XG_WARNINGS], [
    xg_saved_cflags=$CFLAGS
    for xg_flag in m4_normalize([$1]); do
        CFLAGS="$xg_saved_cflags -Werror $xg_flag"
        AC_COMPILE_IFELSE([AC_LANG_SOURCE([[int main(void) { return 0; }]])],
            [WARNING_CFLAGS="$WARNING_CFLAGS $xg_flag"])
    done
    CFLAGS=$xg_saved_cflags
    AC_SUBST([WARNING_CFLAGS])
])

dnl XG_NOTE_MISSING(WHAT, PACKAGE): missing libraries are collected, so one run names them all.
AC_DEFUN([XG_NOTE_MISSING], [xg_missing="$xg_missing
    $1 (Debian and Ubuntu: $2)"])

dnl XG_NEED_MODULE(PREFIX, MODULES, PACKAGE)
AC_DEFUN([XG_NEED_MODULE], [PKG_CHECK_MODULES([$1], [$2], [], [XG_NOTE_MISSING([$2], [$3])])])

dnl XG_NEED_LIBRARY(PREFIX, HEADER, LIBRARY, FUNCTION, PACKAGE): for one without a .pc file.
AC_DEFUN([XG_NEED_LIBRARY], [
    AC_CHECK_HEADER([$2], [AC_CHECK_LIB([$3], [$4], [$1_LIBS=-l$3])])
    AS_IF([test -z "${$1_LIBS}"], [XG_NOTE_MISSING([lib$3], [$5])])
    AC_SUBST([$1_LIBS])
])

AC_DEFUN([XG_STOP_IF_MISSING], [
    AS_IF([test -n "$xg_missing"], [AC_MSG_ERROR([these libraries are missing:$xg_missing])])
])

dnl configure tidies core dumps away with "rm -f core" after every check, which complains of the
dnl folder core/ and so skips the rest of its tidying.
AC_DEFUN([XG_SPARE_CORE_FOLDER], [
rm () {
    for xg_word
    do
        shift
        test "$xg_word" = core || set -- "$[@]" "$xg_word"
    done
    command rm "$[@]"
}
])
