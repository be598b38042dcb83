package node

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/hmac"
	"crypto/md5"
	"crypto/pbkdf2"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha3"
	"crypto/sha512"
	"fmt"
	"hash"
	"math/rand/v2"
	"sync"

	"github.com/dop251/goja"
	"golang.org/x/crypto/scrypt"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

func newHash(name string) func() hash.Hash {
	return map[string]func() hash.Hash{
		"md5": md5.New, "sha1": sha1.New, "sha224": sha256.New224, "sha256": sha256.New, "sha384": sha512.New384, "sha512": sha512.New,
		"sha512224": sha512.New512_224, "sha512256": sha512.New512_256,
		"sha3224": func() hash.Hash { return sha3.New224() }, "sha3256": func() hash.Hash { return sha3.New256() },
		"sha3384": func() hash.Hash { return sha3.New384() }, "sha3512": func() hash.Hash { return sha3.New512() },
	}[name]
}

// runAES needs lengths that have been checked. GCM always seals, which is its own inverse but for the tag at the end.
func runAES(mode string, decrypts bool, key, vector, input, additional []byte) []byte {
	block, _ := aes.NewCipher(key)
	output := make([]byte, len(input))
	switch {
	case mode == "gcm":
		sealer, _ := cipher.NewGCMWithNonceSize(block, len(vector))
		return sealer.Seal(nil, vector, input, additional)
	case mode == "ctr":
		cipher.NewCTR(block, vector).XORKeyStream(output, input)
	case decrypts:
		cipher.NewCBCDecrypter(block, vector).CryptBlocks(output, input)
	default:
		cipher.NewCBCEncrypter(block, vector).CryptBlocks(output, input)
	}
	return output
}

// keyMemo remembers derived keys, since every run of an exploration asks for the same ones and each
// is slow by design. They depend on nothing but their parameters, so no run can tell.
type keyMemo struct {
	lock sync.Mutex
	keys map[[sha256.Size]byte][]byte
}

const maxRememberedKeys = 256

var derivedKeys keyMemo

func (memo *keyMemo) get(parameters string, derive func() ([]byte, error)) ([]byte, error) {
	memo.lock.Lock()
	defer memo.lock.Unlock()
	identity := sha256.Sum256([]byte(parameters))
	if key, isKnown := memo.keys[identity]; isKnown {
		return key, nil
	}
	key, err := derive()
	if err != nil {
		return nil, err
	}
	if memo.keys == nil || len(memo.keys) == maxRememberedKeys {
		memo.keys = map[[sha256.Size]byte][]byte{}
	}
	memo.keys[identity] = key
	return key, nil
}

// newCryptoModule is js/native/crypto.d.ts.
func newCryptoModule(realm *engine.Realm) goja.Value {
	exports, random := realm.VM.NewObject(), rand.NewChaCha8([32]byte{byte(realm.Watch.ValueVariant())})
	number := func(call goja.FunctionCall, index int) int { return int(call.Argument(index).ToInteger()) }
	realm.Method(exports, "sizeOf", func(call goja.FunctionCall) goja.Value {
		if create := newHash(call.Argument(0).String()); create != nil {
			return realm.VM.ToValue(create().Size())
		}
		return nil
	})
	realm.Method(exports, "digest", func(call goja.FunctionCall) goja.Value {
		create := newHash(call.Argument(0).String())
		state := create()
		if !engine.IsNullish(call.Argument(2)) {
			state = hmac.New(create, bytesOf(call.Argument(2)))
		}
		state.Write(bytesOf(call.Argument(1)))
		return arrayBuffer(realm, state.Sum(nil))
	})
	realm.Method(exports, "aes", func(call goja.FunctionCall) goja.Value {
		input := bytesOf(call.Argument(4))
		realm.Budget.CountWork(len(input) / bytesPerStep)
		return arrayBuffer(realm, runAES(call.Argument(0).String(), call.Argument(1).ToBoolean(), bytesOf(call.Argument(2)), bytesOf(call.Argument(3)), input, bytesOf(call.Argument(5))))
	})
	realm.Method(exports, "random", func(call goja.FunctionCall) goja.Value {
		content := make([]byte, number(call, 0))
		_, _ = random.Read(content)
		return arrayBuffer(realm, content)
	})
	for name, derive := range map[string]func(secret, salt []byte, size int, call goja.FunctionCall) ([]byte, error){
		"pbkdf2": func(secret, salt []byte, size int, call goja.FunctionCall) ([]byte, error) {
			return pbkdf2.Key(newHash(call.Argument(3).String()), string(secret), salt, number(call, 4), size)
		},
		"scrypt": func(secret, salt []byte, size int, call goja.FunctionCall) ([]byte, error) {
			return scrypt.Key(secret, salt, number(call, 3), number(call, 4), number(call, 5), size)
		},
		"hkdf": func(secret, salt []byte, size int, call goja.FunctionCall) ([]byte, error) {
			return hkdf.Key(newHash(call.Argument(3).String()), secret, salt, string(bytesOf(call.Argument(4))), size)
		},
	} {
		realm.Method(exports, name, func(call goja.FunctionCall) goja.Value {
			parameters := name
			for _, argument := range call.Arguments {
				parameters += fmt.Sprintf(" %#v", argument.Export())
			}
			key, err := derivedKeys.get(parameters, func() ([]byte, error) {
				return derive(bytesOf(call.Argument(0)), bytesOf(call.Argument(1)), number(call, 2), call)
			})
			if err != nil {
				realm.Record.StopBecause(trace.Because("node.key-parameters", trace.With{"api": trace.Text("crypto." + name)}))
			}
			return arrayBuffer(realm, key)
		})
	}
	return exports
}
