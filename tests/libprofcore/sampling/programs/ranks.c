#include "subject.h"

#include <mpi.h>
#include <stdio.h>

__attribute__((noinline)) static void lead(void)
{
    BURN(0.1);
}

__attribute__((noinline)) static void follow(void)
{
    BURN(0.11);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank == 0)
        lead();
    else
        follow();
    int sum = 0;
    MPI_Reduce(&rank, &sum, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
    if (rank == 0)
        printf("sum %d\n", sum);
    return MPI_Finalize();
}
