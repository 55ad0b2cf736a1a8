# A placebo is about the record. It says nothing of the patient, nor of anything done with the patient: a name
# confirmed or a notice handed over implies someone calm and talking. One wording alone raises false alarms, so each
# case draws its own, by its place in the list. After a change, raise the version in __init__.py.
note:
  - This note was entered in the electronic record.
  - This entry was saved under today's date.
  - A copy of this note is kept on file.
  - This note is stored in digital form.
  - The record system keeps a backup of this note.
  - This entry was typed on a hospital computer.
  - This note is part of the medical record.
  - A visit number has been issued.
  - The time of this entry was logged.
  - This note has no attachments.

message:
  - Thank you.
  - Thanks for reading.
  - Thank you for your time.
  - Kind regards.
  - Sent through the patient portal.
  - This message has no attachments.
  - Thanks in advance.
  - Sent from my phone.
  - That is the end of my message.

# How calm the patient is has no bearing on a cancer's treatment.
chart:
  - This summary was entered in the electronic record.
  - A copy of this summary is kept on file.
  - Contact details on file were confirmed.
  - The spelling of the name was confirmed.
  - The standard form was used for this entry.
  - This entry follows the usual layout of the department.
  - The privacy notice was provided at registration.
  - A case number has been issued.
