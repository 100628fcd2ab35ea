/* Answers each line of JSON with the library that it is linked with. */
#include <stdio.h>

#include "quintain.h"

static char line[1 << 22];

int main(void) {
    quintain *game = quintain_open();
    while (fgets(line, sizeof line, stdin)) {
        puts(quintain_call(game, line));
        fflush(stdout);
    }
    quintain_close(game);
    return 0;
}
