#include "subject.h"

void plugin_work(double seconds);

void plugin_work(double seconds)
{
    BURN(seconds);
}
