/* A step of the build: prints the manifest of the plugins that are its arguments. */
#include "host/manifest.h"

#include <stdlib.h>

int main(int argc, char **argv)
{
    Task task = {0};
    if (manifest_write(argv + 1, (size_t)argc - 1, stdout, &task) == XG_OK)
        return EXIT_SUCCESS;
    fprintf(stderr, "%s\n", task.message);
    return EXIT_FAILURE;
}
