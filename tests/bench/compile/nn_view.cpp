#include <bindery/file.hpp>
#include <bindery/nn/file.hpp>

int main(int, char** argv) {
    const auto bytes = bindery::load_file(argv[1]);
    const auto model = bindery::view<bindery::nn::File, bindery::nn::gamecube>(*bytes);
    return model ? static_cast<int>(model->chunks.size()) : -1;
}
