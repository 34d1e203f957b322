\name{eco_command}
\alias{eco_command}
\alias{eco_program}
\title{Run any command of the program}
\description{
The package holds the \command{ecotone} program. \code{eco_command} runs one of its commands, and
\code{eco_program} gives its path.
}
\usage{
eco_command(command, ...)

eco_program()
}
\arguments{
  \item{command}{Its name, such as \code{"list"}, \code{"check"} or \code{"place"}.}
  \item{...}{Unnamed arguments are the command's operands, and named ones are its options.}
}
\details{
An option is named as on the command line, with \code{_} for \code{-}, and
\code{eco_command("run", help = TRUE)} lists those of a command.
\tabular{ll}{
  \code{keep_jumps = TRUE} \tab \code{--keep-jumps} \cr
  \code{arena = c(0, 0, 1, 1)} \tab \code{--arena 0,0,1,1} \cr
  \code{set = list(a = 1, b = "2 m")} \tab \code{--set a=1 --set "b=2 m"}
}
}
\value{
\code{eco_command} gives the lines that the command printed. Its errors and warnings are
\link[=ecotone_error]{conditions}.
}
\examples{
writeLines(eco_command("check", "flocking"))
}
