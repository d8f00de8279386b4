// What libfmt.so would give. It would also bring its own libstdc++ into users' programs.
#include <fmt/format-inl.h>

namespace fmt::detail {

template auto thousands_sep_impl(locale_ref) -> thousands_sep_result<char>;
template auto decimal_point_impl(locale_ref) -> char;
template auto dragonbox::to_decimal(float) noexcept -> dragonbox::decimal_fp<float>;
template auto dragonbox::to_decimal(double) noexcept -> dragonbox::decimal_fp<double>;

}  // namespace fmt::detail

// Or LLD would take libstdc++'s string functions from any file of core's, with all that it needs.
template class std::basic_string<char>;
