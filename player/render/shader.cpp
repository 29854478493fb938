#include "player/render/shader.h"

#include <GL/glcorearb.h>

#include "runtime/base/text.h"

namespace troupe {
namespace {

/// Returns the compiler's complaints.
std::string attach_stage(GLuint program, GLenum stage, std::initializer_list<std::string_view> pieces) {
  std::string source = "#version 330 core\n";
  for (const std::string_view piece : pieces) source += piece;
  const char* text = source.c_str();
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  std::array<char, 512> log{};
  glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  glDeleteShader(shader);
  return log.data();
}

}  // namespace

Result<Shader> Shader::link(std::initializer_list<std::string_view> vertex,
                            std::initializer_list<std::string_view> fragment,
                            std::initializer_list<const char*> captured) {
  const GLuint program = glCreateProgram();
  std::string log = attach_stage(program, GL_VERTEX_SHADER, vertex);
  log += attach_stage(program, GL_FRAGMENT_SHADER, fragment);
  glTransformFeedbackVaryings(program, static_cast<GLsizei>(captured.size()), captured.begin(),
                              GL_INTERLEAVED_ATTRIBS);
  glLinkProgram(program);
  GLint linked = GL_FALSE;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE)
    return machine_error("the OpenGL driver refused a shader: " + std::string(trim(log)));
  return Shader(program);
}

void Shader::use() const { glUseProgram(program_); }

void Shader::set_texture_unit(const char* name, int unit) const {
  glUniform1i(glGetUniformLocation(program_, name), unit);
}

void Shader::set(const char* name, float value) const {
  glUniform1f(glGetUniformLocation(program_, name), value);
}

void Shader::set(const char* name, const Vector3& value) const {
  glUniform3fv(glGetUniformLocation(program_, name), 1, value.data());
}

void Shader::set(const char* name, std::span<const Eigen::Vector4f> values) const {
  glUniform4fv(glGetUniformLocation(program_, name), static_cast<GLsizei>(values.size()),
               values.front().data());
}

void Shader::set(const char* name, const Eigen::Matrix3f& value) const {
  glUniformMatrix3fv(glGetUniformLocation(program_, name), 1, GL_FALSE, value.data());
}

void Shader::set(const char* name, const Eigen::Matrix4f& value) const {
  glUniformMatrix4fv(glGetUniformLocation(program_, name), 1, GL_FALSE, value.data());
}

}  // namespace troupe
