#include "core/trust.h"

#include <unistd.h>

#include "core/environment.h"

namespace blaswatch {

std::string system_ca_file() {
  if (!environment_value("SSL_CERT_FILE").empty() || !environment_value("SSL_CERT_DIR").empty()) {
    return "";
  }
  for (const char* file : {"/etc/ssl/certs/ca-certificates.crt",  // Debian, Ubuntu, Arch
                           "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",  // RHEL, Fedora
                           "/etc/ssl/ca-bundle.pem"}) {                          // SUSE
    if (access(file, R_OK) == 0) {
      return file;
    }
  }
  return "";
}

}  // namespace blaswatch
