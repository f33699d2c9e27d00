/*
 * A game loop in which the hottest function is not worth optimizing.
 *
 * For each frame, one thread moves the particles and draws them while another mixes the sound.
 * Mixing takes the most CPU time of the three, but it is done before the picture is.
 *
 *     frames [COUNT]
 */
#include <libprofcore/progress.h>

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { PARTICLES = 480, SIDE = 44, VOICES = 1575, SOUND_SAMPLES = 44100 / 60 };

static struct particle {
    double x, y, dx, dy;
} particles[PARTICLES];
static double picture[SIDE][SIDE];
static double sound[SOUND_SAMPLES];

static long frames = 2000;
static pthread_barrier_t frame_done;

static void move_particles(void)
{
    for (struct particle *a = particles; a < particles + PARTICLES; a++) {
        for (const struct particle *b = particles; b < particles + PARTICLES; b++) {
            double x = b->x - a->x, y = b->y - a->y;
            double pull = 1e-4 / sqrt(x * x + y * y + 1);
            a->dx += x * pull;
            a->dy += y * pull;
        }
        a->x += a->dx;
        a->y += a->dy;
    }
}

static void draw_picture(void)
{
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            double glow = 0;
            for (const struct particle *a = particles; a < particles + PARTICLES; a++) {
                double x = a->x - column, y = a->y - row;
                glow += 1 / (x * x + y * y + 1);
            }
            picture[row][column] = glow;
        }
    }
}

static void mix_sound(void)
{
    for (int i = 0; i < SOUND_SAMPLES; i++) {
        double level = 0;
        for (int voice = 0; voice < VOICES; voice++) {
            double age = i - voice;
            level += 1 / (age * age + 1);
        }
        sound[i] = (sound[i] + level) / 2;
    }
}

static void *play(void *unused)
{
    for (long frame = 0; frame < frames; frame++) {
        mix_sound();
        pthread_barrier_wait(&frame_done);
    }
    return unused;
}

int main(int argc, char **argv)
{
    if (argc > 1)
        frames = strtol(argv[1], NULL, 10);
    for (int i = 0; i < PARTICLES; i++)
        particles[i] = (struct particle){.x = i % SIDE, .y = i * 7 % SIDE};

    pthread_t player;
    if (pthread_barrier_init(&frame_done, NULL, 2) != 0 ||
        pthread_create(&player, NULL, play, NULL) != 0)
        return EXIT_FAILURE;
    for (long frame = 0; frame < frames; frame++) {
        move_particles();
        draw_picture();
        pthread_barrier_wait(&frame_done);
        PROFCORE_PROGRESS_NAMED("frame");
    }
    pthread_join(player, NULL);
    printf("%ld frames: glow %.2f, level %.2f\n", frames, picture[0][0], sound[1]);
    return EXIT_SUCCESS;
}
