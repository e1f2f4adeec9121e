// An answer is a DataFile: named matrices and lists of words. Tokens are in it as their bytes, in hexadecimal.
#pragma once

#include "nn/operation.hpp"
#include "text/data_file.hpp"

namespace dikkat {

void put(DataFile& answer, const std::string& name, const Matrix& values);
void put_ids(DataFile& answer, const std::string& name, const std::vector<int>& ids);
// Adds to the list "operations". The mask of an attention is left out.
void put_operation(DataFile& answer, const Operation& operation);

// Each is empty if the answer has none.
Matrix matrix_in(const DataFile& answer, const std::string& name);
std::vector<int> ids_in(const DataFile& answer, const std::string& name);
Words bytes_in(const DataFile& answer, const std::string& name);
std::vector<Operation> operations_in(const DataFile& answer);

}  // namespace dikkat
