package document

import "os"

const readFlags = os.O_RDONLY
