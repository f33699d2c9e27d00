// Throws without pause, and leaves a thread by pthread_exit, which unwinds too.
#include "subject.h"

#include <cstdio>
#include <pthread.h>
#include <stdexcept>

namespace shapes
{
template <typename Number> struct Mill {
    __attribute__((noinline)) void grind(Number seconds) const
    {
        BURN(seconds);
    }
};
} // namespace shapes

namespace
{
struct Guard {
    ~Guard()
    {
        std::puts("unwound");
    }
};

__attribute__((noinline)) void fail(int depth)
{
    if (depth == 0)
        throw std::runtime_error("as planned");
    fail(depth - 1);
}

void *throw_and_leave(void *)
{
    const Guard guard;
    FOR_CPU_SECONDS(0.2)
    {
        for (int i = 0; i < 100; i++) {
            try {
                fail(5);
            } catch (const std::runtime_error &) {
                continue;
            }
        }
    }
    pthread_exit(nullptr);
}
} // namespace

int main()
{
    pthread_t thread;
    pthread_create(&thread, nullptr, throw_and_leave, nullptr);
    shapes::Mill<double>().grind(0.1);
    pthread_join(thread, nullptr);
    return 5;
}
