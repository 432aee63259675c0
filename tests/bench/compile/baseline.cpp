#include <boost/pfr.hpp>

#include <string>
#include <vector>

int main() {}
