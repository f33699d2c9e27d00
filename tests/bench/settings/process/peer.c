/* A program that starts a peer with its 200 settings and no config file. */
#include "contender.h"

int main(void)
{
    if (contender.prepare)
        contender.prepare();
    return !contender.load(NULL);
}
