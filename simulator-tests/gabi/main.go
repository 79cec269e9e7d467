// Command gabi-judge lets the tests consult gabi, the Idemix library under Yivi. It reads one JSON
// request a line, and answers each with a line that holds "result" or "error".
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/privacybydesign/gabi"
	"github.com/privacybydesign/gabi/big"
	"github.com/privacybydesign/gabi/gabikeys"
)

type request struct {
	Op         string          `json:"op"`
	Repeat     int             `json:"repeat"` // extra runs, for the benchmark
	PublicKey  string          `json:"public_key"`
	PrivateKey string          `json:"private_key"`
	Context    *big.Int        `json:"context"`
	Nonce      *big.Int        `json:"nonce"`
	Attributes []*big.Int      `json:"attributes"`
	Disclosed  []int           `json:"disclosed"`
	Message    json.RawMessage `json:"message"`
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

func (j *judge) valid(proofs gabi.ProofList, r *request) bool {
	return proofs.Verify([]*gabikeys.PublicKey{j.public}, r.Context, r.Nonce, false, nil)
}

func (j *judge) verify(r *request) (bool, error) {
	var proofs gabi.ProofList
	if err := json.Unmarshal(r.Message, &proofs); err != nil {
		return false, err
	}
	return j.valid(proofs, r), nil
}

// issue checks the commitment first, which IssueSignature leaves to its caller.
func (j *judge) issue(r *request) (*gabi.IssueSignatureMessage, error) {
	var commitment gabi.IssueCommitmentMessage
	if err := json.Unmarshal(r.Message, &commitment); err != nil {
		return nil, err
	}
	if !j.valid(commitment.Proofs, r) {
		return nil, errors.New("the commitment does not verify")
	}
	proof, err := commitment.Proofs.GetFirstProofU()
	if err != nil {
		return nil, err
	}
	issuer := gabi.NewIssuer(j.private, j.public, r.Context)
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
