// Command gabi-judge lets the tests consult gabi, the Idemix library under Yivi. It reads one JSON
// request a line, and answers each with a line that holds "result" or "error".
package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"slices"

	"github.com/privacybydesign/gabi"
	"github.com/privacybydesign/gabi/big"
	"github.com/privacybydesign/gabi/gabikeys"
	"github.com/privacybydesign/gabi/revocation"
)

type request struct {
	Op            string          `json:"op"`
	Repeat        int             `json:"repeat"` // extra runs, for the benchmark
	PublicKey     string          `json:"public_key"`
	PrivateKey    string          `json:"private_key"`
	Context       *big.Int        `json:"context"`
	Nonce         *big.Int        `json:"nonce"`
	Attributes    []*big.Int      `json:"attributes"`
	Disclosed     []int           `json:"disclosed"`
	Message       json.RawMessage `json:"message"`
	IssuerContext *big.Int        `json:"issuer_context"` // for the signature, if it has its own
	Shown         []shown         `json:"shown"`          // the credentials that come first in a list of proofs
}

// A shown credential has an issuer of its own and, if it is shown unrevoked, an accumulator.
type shown struct {
	PublicKey string   `json:"public_key"`
	Nu        *big.Int `json:"nu"`
}

// A judge plays verifier, issuer and holder under the keys that were loaded last.
type judge struct {
	public     *gabikeys.PublicKey
	private    *gabikeys.PrivateKey
	builder    *gabi.CredentialBuilder
	credential *gabi.Credential
}

func main() {
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	var j judge
	for {
		var r request
		if err := in.Decode(&r); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			log.Fatal(err)
		}
		result, err := j.answer(&r)
		for i := 0; i < r.Repeat && err == nil; i++ {
			result, err = j.answer(&r)
		}
		reply := map[string]any{"result": result}
		if err != nil {
			reply = map[string]any{"error": err.Error()}
		}
		if err := out.Encode(reply); err != nil {
			log.Fatal(err)
		}
	}
}

func (j *judge) answer(r *request) (result any, err error) {
	// gabi panics on a message of the wrong shape.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	switch r.Op {
	case "load":
		return true, j.load(r)
	case "verify":
		return j.verify(r)
	case "issue":
		return j.issue(r)
	case "commit":
		return j.commit(r)
	case "accept":
		return true, j.accept(r)
	case "prove":
		return j.credential.CreateDisclosureProof(r.Disclosed, nil, false, r.Context, r.Nonce)
	default:
		return nil, fmt.Errorf("unknown op %q", r.Op)
	}
}

func (j *judge) load(r *request) (err error) {
	*j = judge{}
	if j.public, err = gabikeys.NewPublicKeyFromXML(r.PublicKey); err != nil {
		return err
	}
	j.private, err = gabikeys.NewPrivateKeyFromXML(r.PrivateKey, false)
	return err
}

// valid takes each proof after the shown credentials to be under the judge's own key.
func (j *judge) valid(proofs gabi.ProofList, r *request) (bool, error) {
	keys := slices.Repeat([]*gabikeys.PublicKey{j.public}, len(proofs))
	for i, credential := range r.Shown {
		key, err := gabikeys.NewPublicKeyFromXML(credential.PublicKey)
		if err != nil {
			return false, err
		}
		if credential.Nu != nil {
			// Veilcard does not sign its accumulators, and gabi takes an unpacked one as checked.
			key.G, key.H = key.R[0], key.S
			proofs[i].(*gabi.ProofD).NonRevocationProof.SignedAccumulator = &revocation.SignedAccumulator{
				Accumulator: &revocation.Accumulator{Nu: credential.Nu},
			}
		}
		keys[i] = key
	}
	return proofs.Verify(keys, r.Context, r.Nonce, false, nil), nil
}

func (j *judge) verify(r *request) (bool, error) {
	var proofs gabi.ProofList
	if err := json.Unmarshal(r.Message, &proofs); err != nil {
		return false, err
	}
	return j.valid(proofs, r)
}

// issue checks the commitment first, which IssueSignature leaves to its caller.
func (j *judge) issue(r *request) (*gabi.IssueSignatureMessage, error) {
	var commitment gabi.IssueCommitmentMessage
	if err := json.Unmarshal(r.Message, &commitment); err != nil {
		return nil, err
	}
	if valid, err := j.valid(commitment.Proofs, r); !valid {
		return nil, errors.Join(errors.New("the commitment does not verify"), err)
	}
	proof, err := commitment.Proofs.GetFirstProofU()
	if err != nil {
		return nil, err
	}
	issuer := gabi.NewIssuer(j.private, j.public, cmp.Or(r.IssuerContext, r.Context))
	return issuer.IssueSignature(proof.U, r.Attributes, nil, commitment.Nonce2, nil)
}

func (j *judge) commit(r *request) (*gabi.IssueCommitmentMessage, error) {
	secret, err := gabi.GenerateSecretAttribute()
	if err != nil {
		return nil, err
	}
	nonce, err := gabi.GenerateNonce()
	if err != nil {
		return nil, err
	}
	if j.builder, err = gabi.NewCredentialBuilder(j.public, r.Context, secret, nonce, nil, nil); err != nil {
		return nil, err
	}
	return j.builder.CommitToSecretAndProve(r.Nonce)
}

func (j *judge) accept(r *request) (err error) {
	var signature gabi.IssueSignatureMessage
	if err = json.Unmarshal(r.Message, &signature); err != nil {
		return err
	}
	j.credential, err = j.builder.ConstructCredential(&signature, r.Attributes)
	return err
}
