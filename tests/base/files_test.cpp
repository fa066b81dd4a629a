#include "fanpose/base/files.h"

#include "support/files.h"

namespace fanpose::test {
namespace {

TEST(Files, DropsAByteOrderMarkAndNamesWhatIsWrong) {
  ScratchFolder folder;
  EXPECT_EQ(read_text(folder.write("a", "\xEF\xBB\xBFtext"), 100), "text");
  EXPECT_THAT([&] { read_text(folder.write("b", {"\xFF\xFEt\0", 4}), 100); },
              throws_input_error("save it as UTF-8"));
  EXPECT_THAT([&] { read_text(folder / "a", 3); }, throws_input_error("over the limit"));
  EXPECT_THAT([&] { read_text(folder / "absent", 100); }, throws_input_error("absent", "No such file"));
}

TEST(Files, AFullDiskIsAnError) { EXPECT_THROW(write_bytes("/dev/full", "text"), std::system_error); }

}  // namespace
}  // namespace fanpose::test
