/* Two parties agree on a key over GLS254, with nothing but libcrypto's own calls.
 *
 *   cc exchange.c -lcrypto -o exchange
 *   OPENSSL_MODULES=/path/to/build OPENSSL_CONF=fastec.cnf ./exchange
 *
 * This is the KEM form, whose secret is ready to use. EVP_PKEY_derive() works too, but its output
 * must first go through a KDF together with both public keys. */
#include <openssl/err.h>
#include <openssl/evp.h>
#include <stdio.h>
#include <stdlib.h>

enum { LEN = 32 }; /* of a public key, a ciphertext and a secret */

static void check(int ok, const char *step)
{
    if (ok > 0)
        return;
    (void)fprintf(stderr, "cannot %s\n", step);
    ERR_print_errors_fp(stderr);
    exit(EXIT_FAILURE);
}

int main(void)
{
    unsigned char public_key[LEN], ciphertext[LEN], sent[LEN], received[LEN];
    size_t public_len = LEN, ciphertext_len = LEN, sent_len = LEN, received_len = LEN;

    /* The recipient makes a key, and publishes its public half. */
    EVP_PKEY_CTX *generator = EVP_PKEY_CTX_new_from_name(NULL, "GLS254", NULL);
    EVP_PKEY *key = NULL;

    check(generator != NULL, "find GLS254: does OPENSSL_CONF load fastec?");
    check(EVP_PKEY_keygen_init(generator) > 0 && EVP_PKEY_keygen(generator, &key) > 0, "generate");
    check(EVP_PKEY_get_raw_public_key(key, public_key, &public_len), "export the public key");

    /* The sender makes a secret, and a ciphertext from which only the recipient can get it. */
    EVP_PKEY *peer = EVP_PKEY_new_raw_public_key_ex(NULL, "GLS254", NULL, public_key, public_len);

    check(peer != NULL, "import the public key");

    EVP_PKEY_CTX *sender = EVP_PKEY_CTX_new_from_pkey(NULL, peer, NULL);

    check(EVP_PKEY_encapsulate_init(sender, NULL), "start encapsulating");
    check(EVP_PKEY_encapsulate(sender, ciphertext, &ciphertext_len, sent, &sent_len),
          "encapsulate");

    EVP_PKEY_CTX *recipient = EVP_PKEY_CTX_new_from_pkey(NULL, key, NULL);

    check(EVP_PKEY_decapsulate_init(recipient, NULL), "start decapsulating");
    check(EVP_PKEY_decapsulate(recipient, received, &received_len, ciphertext, ciphertext_len),
          "decapsulate");
    check(CRYPTO_memcmp(sent, received, LEN) == 0, "agree");
    printf("both sides hold the same %zu-byte secret\n", received_len);

    OPENSSL_cleanse(sent, LEN);
    OPENSSL_cleanse(received, LEN);
    EVP_PKEY_CTX_free(recipient);
    EVP_PKEY_CTX_free(sender);
    EVP_PKEY_CTX_free(generator);
    EVP_PKEY_free(peer);
    EVP_PKEY_free(key);
    return EXIT_SUCCESS;
}
