# A template for a tap. Fill in where the archive is published, and its checksum.
class Handrail < Formula
  desc "Gives a coding agent the standards that matter, and holds it to your process"
  homepage "HOMEPAGE"
  url "DOWNLOADS/handrail-@VERSION@.tar.gz"
  sha256 "SHA256"
  license "MIT"

  depends_on "openjdk"

  def install
    rm "bin/handrail.cmd"
    libexec.install "bin", "lib", "handrail-cli.jar"
    # The launcher is told its lasting name, since the folder of one version goes with an upgrade.
    (bin/"handrail").write_env_script libexec/"bin/handrail",
      Language::Java.overridable_java_home_env.merge(HANDRAIL_CALLED_AS: HOMEBREW_PREFIX/"bin/handrail")
    bash_completion.install "completion/handrail.bash" => "handrail"
    doc.install Dir["docs/*"]
  end

  test do
    (testpath/"a.md").write "# Retries\n\nRetry twice.\n"
    assert_match "a.md", shell_output("#{bin}/handrail search retry --root #{testpath}")
  end
end
