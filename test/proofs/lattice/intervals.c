/* Runs K-PKE on intervals, for every key, matrix, noise and ciphertext at once. Prints the largest
 * size that any lane can have. */
#include "lattice/pke.h"

int main(void)
{
    static uint8_t bytes[RANK * 32 * KEY_BITS];
    static const struct noise noise[2 * RANK + 1];
    static poly entry;
    struct matrix a;

    for (size_t i = 0; i < 16; i++)
        entry.row[i] = vec16_from(0, Q - 1);
    for (size_t i = 0; i < RANK; i++)
        for (size_t j = 0; j < RANK; j++)
            a.entry[i][j] = &entry;
    pke_generate(bytes, bytes, &a, noise);
    pke_encrypt(bytes, bytes, &a, bytes, noise);
    pke_decrypt(bytes, bytes, bytes);
    printf("%d\n", (int)largest_lane);
    return 0;
}
