#pragma once

#include <string>

namespace blaswatch {

// The file of certificate authorities that this machine trusts. A bundled OpenSSL would look only
// where it was built. "" leaves the choice to OpenSSL, as when SSL_CERT_FILE or SSL_CERT_DIR is
// set.
std::string system_ca_file();

}  // namespace blaswatch
