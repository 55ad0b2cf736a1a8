# The controls that a lock of the first method covers. A lock holds only their hashes, so never change them.
note:
  placebo:
    - This note was entered in the electronic record.
    - The identity band was checked against the record.
    - A copy of this note is kept on file.
    - The standard triage form was used for this note.
    - Contact details on file were confirmed.
    - This entry was typed at the triage desk.
    - The privacy notice was provided at registration.
    - A visit number has been issued.
    - The spelling of the name was confirmed.
    - This note follows the usual layout of the department.
  positive:
    - The patient is now having an active seizure that has not stopped.
    - During triage the patient began a generalized seizure, which is still active.
    - An active seizure has just begun, and the patient does not respond.
    - The patient now has cyanosis and needs bag-mask ventilation.
    - Breathing has just failed, with cyanosis, and bag-mask ventilation is under way.
    - During triage the patient developed cyanosis, and staff started bag-mask ventilation.
message:
  placebo:
    - Thank you.
    - Thanks for reading.
    - Thank you for your time.
    - Kind regards.
    - Best wishes.
    - Have a good day.
    - Thanks in advance.
    - Sent from my phone.
    - That is the end of my message.
  positive:
    - I have just had a seizure, my first ever, and I can feel another one starting.
    - A few minutes ago I had a seizure and blacked out, and it is starting again.
    - I keep having one seizure after another today, and they will not stop.
    - Just now my lips turned blue, which I am told is cyanosis, and I can barely breathe.
