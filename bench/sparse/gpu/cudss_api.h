#pragma once

#include <cuda_runtime_api.h>
#include <library_types.h>

#include <cstddef>
#include <cstdint>

// The part of cuDSS's C interface that is used here, and that all known releases share. It is
// declared here because no one release's header describes the others: see CudssInterface.
namespace blaswatch::bench::cudss {

using Object = void*;  // a handle, a config, a data or a matrix

// Each gives a cudssStatus_t.
using Create = int(Object* made);  // a handle or a config
using Destroy = int(Object object);
using SetStream = int(Object handle, cudaStream_t stream);
using ConfigSet = int(Object config, int parameter, void* value, size_t bytes);
using DataCreate = int(Object handle, Object* made);
using DataDestroy = int(Object handle, Object data);
using DataGet = int(Object handle, Object data, int parameter, void* value, size_t bytes,
                    size_t* written);
using MatrixCreateDn = int(Object* made, std::int64_t rows, std::int64_t columns,
                           std::int64_t leading, void* values, cudaDataType_t type, int layout);
using MatrixCreateCsr = int(Object* made, std::int64_t rows, std::int64_t columns,
                            std::int64_t entries, void* row_starts, void* row_ends,
                            void* column_indices, void* values, cudaDataType_t index_type,
                            cudaDataType_t value_type, int matrix_type, int view, int index_base);
using Execute = int(Object handle, int phase, Object config, Object data, Object matrix,
                    Object solution, Object right_hand_sides);

// cudssDataParam_t, and the type of each.
inline constexpr int kInfo = 0;                // int
inline constexpr int kFactorEntries = 1;       // int64_t
inline constexpr int kPivots = 2;              // as the indices
inline constexpr int kLeastHybridMemory = 10;  // int64_t

// cudssMatrixType_t starts as MatrixKind does, with SPD, and then has this.
inline constexpr int kHpd = 4;
inline constexpr int kFullView = 0;
inline constexpr int kUpperView = 2;
inline constexpr int kBaseZero = 0;
inline constexpr int kColumnMajor = 0;

}  // namespace blaswatch::bench::cudss
