#include <boost/pfr.hpp>
#include <boost/endian.hpp>
int main(){}
