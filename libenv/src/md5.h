/* MD5 (RFC 1321) makes file names short and stable. It is not used for security. */
#ifndef LIBENV_MD5_H
#define LIBENV_MD5_H

enum { ENVP_MD5_HEX_SIZE = 33 };

/* Writes the digest of `text` in lower-case hex. */
void envp_md5_hex(const char *text, char hex[ENVP_MD5_HEX_SIZE]);

#endif
